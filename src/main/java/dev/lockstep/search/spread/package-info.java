/** The search for shared chunks and sums, whose schedules are trees of transfers. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.spread;

import org.jspecify.annotations.NullMarked;
