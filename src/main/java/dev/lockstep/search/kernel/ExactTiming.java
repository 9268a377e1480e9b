package dev.lockstep.search.kernel;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Problem;
import java.util.function.LongUnaryOperator;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * What a transfer of a timed problem claims, and when its data arrives, in cycles or picoseconds. It is {@link Timing}
 * without the grid of steps, and with resources that several transfers can share up to a capacity.
 *
 * <p>A path may be part of a longer one: it claims ports only at those of its ends that are terminals.
 */
public sealed interface ExactTiming permits WormTiming, ByteTiming {
    static ExactTiming of(Problem problem) {
        return problem.model().costs() instanceof Costs.Bytes ? new ByteTiming(problem) : new WormTiming(problem);
    }

    /** The network whose channels the paths name. */
    Network network();

    int resources();

    long capacity(int resource);

    /** The time from a transfer's start to its arrival, less its duration. */
    long latency(int[] channels);

    /** The duration of a transfer by how many times it carries so many bytes. A worm's is part of its latency. */
    LongUnaryOperator duration(int[] channels, BigFraction bytes);

    /** Fills a buffer with the claims of a transfer. */
    void claims(int[] channels, long duration, Claims into);

    /** How long a channel takes for the same data, compared with the others. */
    double slowness(int channel);

    /** The time that a transfer spends before any data leaves. */
    long startup();

    /** Whether a transfer may carry several pieces. */
    boolean packs();

    /** Whether it may, and two pieces then claim less together than apart. */
    boolean gainsByPacking();

    /** For how long after an arrival a claim can still hold. */
    long drain();
}
