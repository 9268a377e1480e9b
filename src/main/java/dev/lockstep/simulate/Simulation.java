package dev.lockstep.simulate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What running a schedule showed.
 *
 * @param breakdown the split of {@link #cycles}
 * @param stallCycles the sum over all delivered worms of their latency less their zero-load latency
 * @param undelivered the transfers that a deadlock kept from arriving
 * @param flitHops how often the schedule sends a flit over a channel
 * @param busiest the channels with the most flits, busiest first; at most {@link #BUSIEST}
 */
public record Simulation(
        CycleBreakdown breakdown,
        long stallCycles,
        @Nullable Deadlock deadlock,
        int undelivered,
        long flitHops,
        List<ChannelLoad> busiest) {
    public static final int BUSIEST = 5;

    /** The flits that the schedule sends over a channel. Each keeps it busy for a cycle. */
    public record ChannelLoad(int channel, long flits) {}

    public Simulation {
        busiest = List.copyOf(busiest);
    }

    /** The cycle of the last delivery; in a deadlock, of the last delivery or move of a flit. */
    public long cycles() {
        return breakdown.total();
    }
}
