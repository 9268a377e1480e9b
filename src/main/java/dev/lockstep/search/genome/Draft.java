package dev.lockstep.search.genome;

import dev.lockstep.schedule.Schedule;

/**
 * A conflict-free schedule of a fixed length that may still lack some deliveries, with whatever its local search has
 * learnt. A draft never changes once it is handed out, so threads may share it.
 */
public interface Draft {
    /** The steps that it may use. A complete draft's schedule has exactly this length. */
    int steps();

    /** How many demands have no place yet. */
    int unplaced();

    /** How near it is to complete, for ranking: the fewest demands that its last local search left unplaced. */
    default int shortfall() {
        return unplaced();
    }

    /** Whether it is confined to a small part of all schedules, which may well hold none of its length. */
    default boolean confined() {
        return false;
    }

    default boolean complete() {
        return unplaced() == 0;
    }

    /** The schedule of a complete draft, with every virtual channel 0. */
    Schedule schedule();
}
