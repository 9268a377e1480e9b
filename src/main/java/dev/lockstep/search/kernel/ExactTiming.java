package dev.lockstep.search.kernel;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Problem;
import java.util.function.LongUnaryOperator;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * What a transfer claims, and when its data arrives, in steps, cycles or picoseconds. It is {@link Timing}
 * without the grid of steps, and with resources that several transfers can share up to a capacity.
 *
 * <p>A path may be part of a longer one: it claims ports only at those of its ends that are terminals.
 */
public sealed interface ExactTiming permits StepTiming, WormTiming, ByteTiming {
    static ExactTiming of(Problem problem) {
        return switch (problem.model().unit()) {
            case STEP -> new StepTiming(problem);
            case CYCLE -> new WormTiming(problem);
            case PICOSECOND -> new ByteTiming(problem);
        };
    }

    /** The network whose channels the paths name. */
    Network network();

    int resources();

    long capacity(int resource);

    /** The time from a transfer's start to its arrival, less its duration. */
    long latency(int[] channels);

    /** The duration of a transfer by how many times it carries so many bytes. Without a size it is part of the latency. */
    default LongUnaryOperator duration(int[] channels, BigFraction bytes) {
        return count -> 0;
    }

    /** Fills a buffer with the claims of a transfer. */
    void claims(int[] channels, long duration, Claims into);

    /** How long a channel takes for the same data, compared with the others. */
    double slowness(int channel);

    /** The time that a transfer spends before any data leaves. */
    default long startup() {
        return 0;
    }

    /** Whether a transfer may carry several pieces. */
    default boolean packs() {
        return false;
    }

    /** Whether it may, and two pieces then claim less together than apart. */
    default boolean gainsByPacking() {
        return false;
    }

    /** The time for which a transfer claims its first channel whatever it carries, as far as packing can save it. */
    default long overhead(int[] channels) {
        return 0;
    }

    /** For how long after an arrival a claim can still hold. */
    default long drain() {
        return 0;
    }
}
