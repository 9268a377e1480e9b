package dev.lockstep.bound;

import dev.lockstep.bound.capacity.DelaySearch;
import dev.lockstep.bound.capacity.ResourceModel;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the arguments share: a problem's traffic, the delays and throughputs of its resources, and their wording. */
final class BoundContext {
    private final Problem problem;
    private final boolean anyPlacement;
    private final ResourceModel resources;
    private final CutTraffic traffic;
    private final Wording wording;
    private final long[] approach;
    private final long[] onward;
    private final long[] hopDelay;
    private @Nullable Crossing everywhere;
    private @Nullable List<Partition> partitions;

    BoundContext(Problem problem) {
        this(problem, false);
    }

    /** One in which {@link #everywhere} lets any terminal be a sender or a receiver. */
    static BoundContext forEveryPlacement(Problem problem) {
        return new BoundContext(problem, true);
    }

    private BoundContext(Problem problem, boolean anyPlacement) {
        this.problem = problem;
        this.anyPlacement = anyPlacement;
        resources = ResourceModel.of(problem);
        traffic = new CutTraffic(problem);
        wording = new Wording(problem);
        approach = channels().mapToLong(resources::approach).toArray();
        onward = channels().mapToLong(resources::onward).toArray();
        hopDelay = channels().mapToLong(resources::hopDelay).toArray();
    }

    Problem problem() {
        return problem;
    }

    /** In bytes, its parallel channels are merged. */
    Network network() {
        return resources.network();
    }

    Distances distances() {
        return problem.network().distances();
    }

    Collective collective() {
        return problem.collective();
    }

    /** The groups of a combination, or else the collective itself. */
    List<Collective> parts() {
        return collective().parts().stream().map(Part::collective).toList();
    }

    IntStream senders() {
        return anyPlacement ? terminals() : collective().senders().stream().mapToInt(Integer::intValue);
    }

    IntStream receivers() {
        return anyPlacement ? terminals() : collective().receivers().stream().mapToInt(Integer::intValue);
    }

    Model model() {
        return problem.model();
    }

    ResourceModel resources() {
        return resources;
    }

    CutTraffic traffic() {
        return traffic;
    }

    Wording wording() {
        return wording;
    }

    IntStream channels() {
        return IntStream.range(0, network().channels());
    }

    IntStream terminals() {
        return IntStream.range(0, network().terminals());
    }

    boolean halfDuplex() {
        return model().duplex() == Duplex.HALF;
    }

    /** Whether each terminal on a chunk's way ends a transfer and starts another. */
    boolean storesAndForwards() {
        return model().switching() == Switching.STORE_AND_FORWARD;
    }

    /** How many transfers a terminal can start ({@code FORWARD}) or end at a time. */
    int ports(int terminal, Traversal direction) {
        return resources.transfers(terminal, direction).count();
    }

    /** The same for all terminals together. */
    long totalPorts(Traversal direction) {
        return terminals().mapToLong(terminal -> ports(terminal, direction)).sum();
    }

    /** Whether a transfer carries just one of the collective's pieces. */
    boolean countsTransfers() {
        return !collective().isSized()
                || (!collective().anyChunks() && !model().byteCosts().packing());
    }

    /** The channel that stands for the capacity that a channel uses: under half duplex, the first of its link. */
    int resourceOf(int channel) {
        return halfDuplex() ? network().link(channel) : channel;
    }

    /** The ids that some channels of {@link #network()} have in the problem. */
    List<Integer> inProblem(int... channels) {
        Network original = problem.network();
        return Arrays.stream(channels)
                .flatMap(channel -> {
                    if (!collective().isSized()) {
                        return IntStream.of(channel);
                    }
                    int first =
                            original.channel(network().from(channel), network().to(channel));
                    return IntStream.range(first, first + original.lanes(original.from(first), original.to(first)));
                })
                .boxed()
                .toList();
    }

    /** The delays on the way to a bottleneck. */
    DelaySearch heads(Traversal direction, Effort effort) {
        return new DelaySearch(network(), direction, approach, effort);
    }

    /** The delays on the way from a bottleneck. */
    DelaySearch tails(Traversal direction, Effort effort) {
        return new DelaySearch(network(), direction, onward, effort);
    }

    /** The delays of the hops alone. */
    DelaySearch hopDelays(Traversal direction, Effort effort) {
        return new DelaySearch(network(), direction, hopDelay, effort);
    }

    long minHopDelay() {
        return Arrays.stream(hopDelay).min().orElse(0);
    }

    /** Every channel, on the way from any sender to any receiver. */
    Crossing everywhere(Effort effort) {
        if (everywhere == null) {
            everywhere = new Crossing(this, channels().toArray(), node -> true, node -> true, effort);
        }
        return everywhere;
    }

    /** The ways in which switches and slow links split the terminals into groups. Groups of ranks often cross the planes of a grid. */
    List<Partition> partitions(Effort effort) {
        if (partitions == null) {
            Optional<Grid> grid = problem.network()
                    .grid()
                    .filter(unused -> anyPlacement || collective().isCombined());
            partitions = Stream.concat(
                            Partition.natural(resources, effort).stream(),
                            grid.stream().flatMap(axes -> Partition.planes(network(), axes).stream()))
                    .toList();
        }
        return partitions;
    }

    /** The most transfers that a switch passes in a step, where that leaves one of its half-duplex links idle: each takes two, and it has an odd number. It is 0 for any other node. */
    int passages(int node) {
        if (!halfDuplex()
                || model().isTimed()
                || model().switching() == Switching.TDM
                || network().isTerminal(node)) {
            return 0;
        }
        long links = Stream.of(Traversal.values())
                .flatMapToInt(direction -> direction.channels(network(), node))
                .map(this::resourceOf)
                .distinct()
                .count();
        return links % 2 == 0 ? 0 : (int) links / 2;
    }
}
