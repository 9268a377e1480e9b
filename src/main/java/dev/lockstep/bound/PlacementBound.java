package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Bottleneck;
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
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bounds that hold wherever the ranks are placed, one on each terminal. They use what each rank must send and receive,
 * and never which terminal it now has.
 */
final class PlacementBound implements BoundArgument {
    private static final int MAX_LOADS = 16;
    private static final int MAX_CUTS = 3;

    private final BoundContext context;
    private final Network network;
    private final Wording wording;
    private final List<Collective> trees;
    private final @Nullable RankGraph graph;

    /** By k from 0, the least distance at which any terminal has k + 1 others. */
    private final int[] nearest;

    PlacementBound(Problem problem) {
        context = BoundContext.forEveryPlacement(problem);
        network = context.network();
        wording = context.wording();
        List<Collective> parts = context.parts();
        trees = parts.stream().filter(part -> !part.isPrivate()).toList();
        graph = trees.size() == parts.size() ? null : new RankGraph(parts.get(parts.size() - 1), network.terminals());
        nearest = new int[network.terminals() - 1];
        Arrays.fill(nearest, Integer.MAX_VALUE);
        for (int from = 0; from < network.terminals(); from++) {
            int[] atDistance = new int[network.nodes() + 1];
            for (int to = 0; to < network.terminals(); to++) {
                atDistance[Math.min(network.nodes(), context.distances().between(from, to))]++;
            }
            for (int distance = 1, k = 0; k < nearest.length; distance++) {
                for (int end = k + atDistance[distance]; k < end; k++) {
                    nearest[k] = Math.min(nearest[k], distance);
                }
            }
        }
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
        List<Bound> bounds = new ArrayList<>();
        for (Traversal direction : Traversal.values()) {
            bounds.add(ports(direction, effort));
        }
        bounds.add(latency());
        if (!context.model().isTimed() && !trees.isEmpty()) {
            bounds.add(Bounds.best(List.of(growth(Traversal.FORWARD), growth(Traversal.BACKWARD))));
        }
        long hops = (graph == null ? 0 : graph.hops(nearest)) + nearest[0] * treeTransfers(1);
        bounds.add(new VolumeBound(context).distance(hops, effort));
        PartitionBound between = new PartitionBound(context);
        bounds.add(between.terminals(effort));
        Stream<Partition> halves = new CutSearch(context, effort.split(effort.left() / 4))
                .mostLoaded(MAX_CUTS).stream().map(inside -> Partition.cutAlong(network, inside));
        Effort forSubsets = effort.split(effort.left() / 2);
        Stream.concat(context.partitions(effort).stream(), halves)
                .distinct()
                .takeWhile(unused -> !effort.exhausted())
                .map(partition -> between.groups(partition, crossing(partition, forSubsets), effort))
                .max(Comparator.comparingLong(Bound::time))
                .ifPresent(bounds::add);
        return bounds.stream();
    }

    /** Of the k busiest ranks, one is on a terminal that is no better than the k-th best. */
    private Bound ports(Traversal direction, Effort effort) {
        long[] loads = context.terminals()
                .mapToLong(rank -> -context.traffic().ownChunks(rank, direction))
                .sorted()
                .toArray();
        List<Bottleneck> terminals = context.terminals()
                .mapToObj(terminal -> context.everywhere(effort)
                        .bottleneck(direction.channels(network, terminal).toArray(), direction, true))
                .toList();
        int[] counts = IntStream.rangeClosed(1, loads.length)
                .filter(count -> count == loads.length || loads[count] != loads[count - 1])
                .toArray();
        int tried = Math.min(MAX_LOADS, counts.length);
        return IntStream.range(0, tried)
                .map(i -> counts[i * counts.length / tried])
                .mapToObj(count -> {
                    CriticalSet critical = terminals.stream()
                            .map(terminal -> CriticalSet.of(-loads[count - 1], terminal))
                            .sorted(Comparator.comparingLong(CriticalSet::time))
                            .toList()
                            .get(count - 1);
                    return new Bound(
                            "ports",
                            critical.time(),
                            "some rank must " + (direction == Traversal.FORWARD ? "send " : "receive ")
                                    + wording.chunks(critical.chunks()) + " through no more than "
                                    + wording.servers(critical.bottleneck(), "channel") + wording.arithmetic(critical));
                })
                .max(Comparator.comparingLong(Bound::time))
                .orElseThrow();
    }

    /** A rank with k receivers has one that is no nearer than the k-th nearest terminal. */
    private Bound latency() {
        int most = 1;
        for (Collective part : context.parts()) {
            Map<Integer, Integer> receivers = new HashMap<>();
            part.forEachPair((sender, receiver, pieces) -> receivers.merge(sender, 1, Integer::sum));
            most = receivers.values().stream().reduce(most, Math::max);
        }
        long hops = nearest[most - 1];
        long transfers = context.storesAndForwards() && network.terminals() == network.nodes() ? hops : 1;
        long time = transfers * context.resources().overhead() + hops * context.minHopDelay();
        return new Bound(
                "latency",
                time,
                "a rank has " + Plural.count(most, "receiver") + ", so one is at least " + Plural.count(hops, "hop")
                        + " away, which takes " + wording.time(time) + " even on an empty network");
    }

    /** With p ports, the terminals that hold a chunk grow by a factor of p + 1 in a step. A sum is the same backwards. */
    private Bound growth(Traversal direction) {
        boolean spreads = direction == Traversal.FORWARD;
        int needed = trees.stream()
                .filter(part -> (part.payload() == Payload.SHARED) == spreads || part.kind() == Kind.ALLREDUCE)
                .mapToInt(part -> (spreads ? part.receivers() : part.senders()).size())
                .max()
                .orElse(0);
        int ports = context.terminals()
                .map(terminal ->
                        context.resources().transfers(terminal, direction).count())
                .max()
                .orElseThrow();
        int steps = 0;
        for (long reached = 1; reached < needed; reached *= ports + 1L) {
            steps++;
        }
        return new Bound(
                "growth",
                steps,
                "no terminal " + (spreads ? "starts" : "ends") + " more than " + Plural.count(ports, "transfer")
                        + " in a "
                        + wording.unit() + ", so " + (spreads ? "reaching " : "adding up ")
                        + Plural.count(needed, "rank")
                        + " takes " + wording.time(steps));
    }

    /** The fewest transfers between the groups of a partition. */
    private long crossing(Partition partition, Effort effort) {
        List<Integer> sizes = List.copyOf(context.terminals()
                .boxed()
                .collect(Collectors.toMap(partition::groupOf, terminal -> 1, Integer::sum))
                .values());
        return (graph == null ? 0 : graph.leastCrossing(sizes, effort)) + treeTransfers(Collections.max(sizes));
    }

    /** The transfers of shared chunks and sums between groups that each hold so many ranks at most. */
    private long treeTransfers(int largest) {
        long transfers = 0;
        for (Collective part : trees) {
            long sending = (part.senders().size() - 1L) / largest;
            long receiving = (part.receivers().size() - 1L) / largest;
            transfers += part.chunks()
                    * (part.payload() == Payload.SHARED
                            ? part.senders().size() * receiving
                            : part.blocks().size() * (sending + (part.kind() == Kind.ALLREDUCE ? receiving : 0)));
        }
        return transfers;
    }
}
