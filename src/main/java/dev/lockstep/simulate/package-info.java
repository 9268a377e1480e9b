/** Runs a schedule flit by flit. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.simulate;

import org.jspecify.annotations.NullMarked;
