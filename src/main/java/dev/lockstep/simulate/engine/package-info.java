/** The cycle-accurate routers that carry schedules and synthetic traffic alike. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.simulate.engine;

import org.jspecify.annotations.NullMarked;
