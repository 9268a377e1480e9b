/** Decides small problems with a SAT solver. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.bound.exact;

import org.jspecify.annotations.NullMarked;
