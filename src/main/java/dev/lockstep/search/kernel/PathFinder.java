package dev.lockstep.search.kernel;

import dev.lockstep.schedule.Effort;
import org.jspecify.annotations.Nullable;

/** Finds the cheapest way to place a demand in one {@link SearchState}, at the prices of what it would evict. */
public interface PathFinder {
    /** The cheapest move, or null if there is none. It is valid until the next call. */
    @Nullable
    Move find(int demand, Effort effort);

    /** Learns that the move last found was made. */
    default void accepted(Move move) {}
}
