/** Internal: finds the iterations of an application in its trace, and cuts out the traffic of a typical one. */
@NullMarked
package dev.lockstep.workflow.trace;

import org.jspecify.annotations.NullMarked;
