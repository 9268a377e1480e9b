/** Synthetic and recorded traffic on the engine that also runs schedules. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.simulate.traffic;

import org.jspecify.annotations.NullMarked;
