package dev.lockstep.schedule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lower bound on the time of a problem, in the unit of its model.
 *
 * @param kind the argument in a word: ports, growth, latency, distance, cut, routing, flow, or {@link #EXHAUSTIVE}; or
 *     none, for the 0 of a model that no argument covers
 * @param reason the argument as one sentence, with its arithmetic
 * @param bottleneck the channels that the argument shows to be scarce; may be empty
 */
public record Bound(
        String kind,
        long time,
        String reason,
        List<Integer> bottleneck,
        @Nullable Certificate certificate) {
    /** The kind of a bound that a complete search proved, which a reader cannot recheck from a file. */
    public static final String EXHAUSTIVE = "exhaustive";

    public Bound {
        bottleneck = List.copyOf(bottleneck);
    }

    public Bound(String kind, long time, String reason) {
        this(kind, time, reason, List.of(), null);
    }

    /** The time of a problem in steps. */
    public int steps() {
        return Math.toIntExact(time);
    }
}
