/** Lower bounds on the steps of a problem, each with its reason. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.bound;

import org.jspecify.annotations.NullMarked;
