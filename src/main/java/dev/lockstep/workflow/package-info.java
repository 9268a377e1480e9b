/** The steps behind each command, shared by the command line and the facade. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.workflow;

import org.jspecify.annotations.NullMarked;
