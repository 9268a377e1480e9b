package dev.lockstep.bound.capacity;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Problem;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * The least delays and the most throughput that a model allows, in its unit. Every counting argument rests on these.
 *
 * <p>Data from a terminal can begin to cross a channel after {@link #lead} and the {@link #approach} of each channel on
 * the way there. Once it has crossed, it needs the channel's {@link #trail} and the {@link #onward} of each further one.
 */
public sealed interface ResourceModel permits StepResources, CycleResources, ByteResources {
    static ResourceModel of(Problem problem) {
        return switch (problem.model().unit()) {
            case STEP -> new StepResources(problem);
            case CYCLE -> new CycleResources(problem);
            case PICOSECOND -> new ByteResources(problem, !problem.collective().anyChunks());
        };
    }

    /** The same if chunks could be cut ever finer, so that in bytes only latencies and bandwidths count. */
    default ResourceModel divisible() {
        return this;
    }

    /** The different sizes of a collective's pieces. */
    static List<BigFraction> pieceSizes(Collective collective) {
        return collective.parts().stream()
                .map(Part::collective)
                .flatMap(part -> part.hasEqualPieces()
                        ? Stream.of(part.isSized() ? part.pieceBytes(0, 0) : BigFraction.ZERO)
                        : part.pairs().stream().map(pair -> part.pieceBytes(pair.sender(), pair.receiver())))
                .distinct()
                .toList();
    }

    /** The size as which every piece is counted. */
    static BigFraction smallestPiece(Collective collective) {
        return Collections.min(pieceSizes(collective));
    }

    /** The network whose channels are meant. In bytes, parallel channels are one. */
    Network network();

    long lead();

    long approach(int channel);

    long trail(int channel);

    long onward(int channel);

    /** The least time from crossing a channel to an arrival, wherever that is. It is at least the trail. */
    default long minTail(int channel) {
        return trail(channel);
    }

    /** A transfer takes at least this and the {@link #hopDelay} of each of its channels, until it can be passed on. */
    long overhead();

    long hopDelay(int channel);

    Throughput channel(int channel);

    /** A channel and its opposite together, under half duplex. */
    Throughput link(int channel, int opposite);

    /** A channel, for the transfers that start with it. */
    default Throughput firstHop(int channel) {
        return channel(channel);
    }

    /** One of a limited number of ports, by which a terminal with a channel in that direction sends or receives. */
    Throughput port(int terminal, Traversal direction);

    /** The tighter of a terminal's ports and its channels, as a limit on its number of transfers. */
    Ports transfers(int terminal, Traversal direction);
}
