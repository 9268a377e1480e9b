package dev.lockstep.bound;

import static java.util.stream.Collectors.toSet;

import dev.lockstep.bound.capacity.Bottleneck;
import dev.lockstep.bound.capacity.Bottleneck.Server;
import dev.lockstep.bound.capacity.CriticalSet;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Counts the transfers between groups of terminals. A shared chunk must enter each other group with a receiver, and a
 * sum must leave each other group with a sender. An allreduce needs both: until some group has seen every part of a
 * block, each other group with a sender must have sent once, and from then on each other group with a receiver must
 * still receive once. So g groups that all do both need 2g - 2 transfers for each block.
 *
 * <p>The groups tried are the single terminals and those of {@link Partition#natural}.
 */
final class PartitionBound implements BoundArgument {
    private static final int EFFORT_PER_CHANNEL = 400;

    /** A limit on the transfers between groups, and what it is in words. */
    private record Capacity(CriticalSet critical, String description) {}

    private final BoundContext context;
    private final Network network;
    private final Collective collective;

    PartitionBound(BoundContext context) {
        this.context = context;
        network = context.network();
        collective = context.collective();
    }

    @Override
    public ModelSet models() {
        return new ModelSet(
                Set.of(Unit.STEP, Unit.CYCLE, Unit.PICOSECOND),
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE, Sync.TIMED));
    }

    @Override
    public Stream<Bound> bounds(Effort effort) {
        // For private chunks the cuts and the flow see all of this but the odd ends.
        if (collective.isPrivate() && !(context.halfDuplex() && takesBothEndsAtOnce())) {
            return Stream.empty();
        }
        Stream<Bound> single = collective.isPrivate() ? Stream.empty() : Stream.of(terminals(effort));
        Optional<Bound> groups = context.partitions(effort).stream()
                .takeWhile(unused -> !effort.exhausted())
                .map(partition -> groups(partition, transfers(partition), effort))
                .max(Comparator.comparingLong(Bound::time));
        return Stream.concat(single, groups.stream());
    }

    /** The bound from the transfers between single terminals. */
    Bound terminals(Effort effort) {
        Partition single = Partition.singleTerminals(network);
        return between(single, true, transfers(single), effort);
    }

    /** The bound from so many transfers between the groups of a partition. */
    Bound groups(Partition partition, long transfers, Effort effort) {
        return between(partition, false, transfers, effort);
    }

    private Bound between(Partition partition, boolean single, long transfers, Effort effort) {
        int[] boundary = context.channels()
                .filter(channel -> partition.groupOf(network.from(channel)) != partition.groupOf(network.to(channel)))
                .toArray();
        effort.spend((long) EFFORT_PER_CHANNEL * boundary.length);
        Wording wording = context.wording();
        List<Capacity> capacities = new ArrayList<>();
        Bottleneck ends = new Bottleneck();
        Crossing everywhere = context.everywhere(effort);
        Set<List<Integer>> counted = new HashSet<>();
        int[] fabrics = context.halfDuplex() ? partition.fabrics(network) : new int[0];
        BitSet oddFabrics = new BitSet();
        for (Traversal direction : Traversal.values()) {
            int[] own = Arrays.stream(boundary)
                    .filter(channel -> partition.groupOf(direction.start(network, channel)) != Partition.NO_GROUP)
                    .toArray();
            Bottleneck side = everywhere.bottleneck(own, direction, single || context.storesAndForwards());
            capacities.add(new Capacity(
                    CriticalSet.of(transfers, side),
                    (direction == Traversal.FORWARD ? "leave" : "enter") + " by " + wording.servers(side, "channel")));
            for (int i = 0; context.halfDuplex() && i < own.length; i++) {
                if (counted.add(
                        List.of(partition.groupOf(direction.start(network, own[i])), context.resourceOf(own[i])))) {
                    ends.add(everywhere.shared(own[i], everywhere), 1);
                    int far = direction.end(network, own[i]);
                    if (fabrics[far] != Partition.NO_GROUP) {
                        oddFabrics.flip(fabrics[far]);
                    }
                }
            }
        }
        if (context.halfDuplex()) {
            capacities.add(bothEnds(transfers, ends, oddFabrics.cardinality()));
        }
        Capacity tightest = Collections.max(
                capacities, Comparator.comparingLong(each -> each.critical().time()));
        return new Bound(
                single ? "ports" : "cut",
                tightest.critical().time(),
                task() + " takes " + wording.transfers(transfers)
                        + " between " + (single ? "the terminals" : partition.groups() + " groups of terminals")
                        + ", which " + tightest.description() + wording.arithmetic(tightest.critical()),
                single ? List.of() : context.inProblem(boundary),
                null);
    }

    /** A transfer takes a link at the group that it leaves and a link at the one that it enters. */
    private Capacity bothEnds(long transfers, Bottleneck ends, int oddFabrics) {
        String description = "each take two of the " + Plural.count(ends.width(), "end") + " of half-duplex links";
        if (!takesBothEndsAtOnce()) {
            return new Capacity(CriticalSet.of(2 * transfers, ends), description);
        }
        // It leaves the switches between the groups in the step in which it enters them, so an odd end there is of no
        // use.
        Bottleneck pairs = new Bottleneck();
        pairs.add(
                new Server(context.resources().channel(0), ends.minHead(), ends.minTail(), false),
                (ends.width() - oddFabrics) / 2);
        return new Capacity(
                CriticalSet.of(transfers, pairs),
                description
                        + (oddFabrics == 0
                                ? ""
                                : ", with " + Wording.number(oddFabrics)
                                        + " left over at switches that have an odd number"));
    }

    private boolean takesBothEndsAtOnce() {
        return !context.model().isTimed() && context.model().switching() != Switching.TDM;
    }

    private String task() {
        if (collective.isCombined() || collective.isPrivate()) {
            return "all the traffic";
        }
        long owners = collective.payload() == Payload.SHARED
                ? collective.senders().size()
                : collective.blocks().size();
        String verb = collective.payload() == Payload.SHARED
                ? "spreading "
                : collective.kind() == Kind.ALLREDUCE ? "collecting and spreading " : "collecting ";
        return verb + context.wording().chunks(owners * collective.chunks());
    }

    private long transfers(Partition partition) {
        return context.parts().stream()
                .mapToLong(part -> transfers(part, partition))
                .sum();
    }

    private static long transfers(Collective collective, Partition partition) {
        if (collective.isPrivate()) {
            long[] crossing = {0};
            collective.forEachPair((sender, receiver, pieces) ->
                    crossing[0] += partition.groupOf(sender) == partition.groupOf(receiver) ? 0 : pieces);
            return crossing[0];
        }
        Set<Integer> sending =
                collective.senders().stream().map(partition::groupOf).collect(toSet());
        Set<Integer> receiving =
                collective.receivers().stream().map(partition::groupOf).collect(toSet());
        if (collective.kind() == Kind.ALLREDUCE) {
            int perSum = sending.size() + receiving.size() - (Collections.disjoint(sending, receiving) ? 1 : 2);
            return (long) perSum * collective.blocks().size() * collective.chunks();
        }
        boolean shared = collective.payload() == Payload.SHARED;
        Set<Integer> leaves = shared ? receiving : sending;
        return collective.chunks()
                * (shared ? collective.senders() : collective.blocks())
                        .stream()
                                .mapToLong(root -> leaves.size() - (leaves.contains(partition.groupOf(root)) ? 1 : 0))
                                .sum();
    }
}
