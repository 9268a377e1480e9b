package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Bottleneck;
import dev.lockstep.bound.capacity.CriticalSet;
import dev.lockstep.bound.capacity.DelaySearch;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Bounds from totals over the whole network: the hops of all chunks, and the transfers that relay them. */
final class VolumeBound implements BoundArgument {
    /** Each different bandwidth or latency is a term in the search for a time. */
    private static final int EFFORT_PER_FIGURES = 6_000;

    private final BoundContext context;
    private final Collective collective;
    private final Wording wording;
    private final Distances distances;

    VolumeBound(BoundContext context) {
        this.context = context;
        collective = context.collective();
        wording = context.wording();
        distances = context.distances();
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
        if ((long) EFFORT_PER_FIGURES
                        * context.channels()
                                .mapToObj(context.network()::figures)
                                .distinct()
                                .count()
                > effort.left()) {
            return Stream.empty();
        }
        if (collective.isPrivate()) {
            return privateChunks(effort);
        }
        boolean loneAllreduce = !collective.isCombined() && collective.kind() == Kind.ALLREDUCE;
        return loneAllreduce
                ? Stream.empty()
                : Stream.of(
                        distance(context.parts().stream().mapToLong(this::hops).sum(), effort));
    }

    /** A block of an allreduce must reach any one receiver, and takes the transfers that {@link PartitionBound} counts. */
    private long hops(Collective part) {
        IntBinaryOperator inwards = (owner, sender) -> distances.between(sender, owner);
        return switch (part.kind()) {
            case SCATTER, GATHER, ALLTOALL, SHIFT, PAIRS -> overPairs(part, distances::between);
            case BROADCAST, ALLGATHER -> part.chunks() * treeHops(part.senders(), part.receivers(), distances::between);
            case REDUCE, REDUCE_SCATTER -> part.chunks() * treeHops(part.receivers(), part.senders(), inwards);
            case ALLREDUCE ->
                Math.max(
                                treeHops(part.receivers().subList(0, 1), part.senders(), inwards),
                                part.senders().size() + part.receivers().size() - 2L)
                        * part.blocks().size()
                        * part.chunks();
        };
    }

    private Stream<Bound> privateChunks(Effort effort) {
        long hops = hops(collective);
        return context.storesAndForwards() && !context.model().allPorts()
                ? Stream.of(relays(hops, effort), distance(hops, effort))
                : Stream.of(distance(hops, effort));
    }

    private static long overPairs(Collective part, IntBinaryOperator cost) {
        long[] total = {0};
        part.forEachPair((from, to, pieces) -> total[0] += (long) pieces * cost.applyAsInt(from, to));
        return total[0];
    }

    /**
     * A chunk that spreads from a root must reach its farthest leaf, and each leaf needs a transfer of its own, from
     * the nearest terminal at best.
     */
    private long treeHops(List<Integer> roots, List<Integer> leaves, IntBinaryOperator hops) {
        int[] ends = leaves.stream().mapToInt(Integer::intValue).toArray();
        int[] nearest = Arrays.stream(ends)
                .map(leaf -> IntStream.range(0, context.network().terminals())
                        .filter(other -> other != leaf)
                        .map(other -> hops.applyAsInt(other, leaf))
                        .min()
                        .orElseThrow())
                .toArray();
        long total = 0;
        for (int root : roots) {
            long lastTransferHops = 0;
            long farthest = 0;
            for (int i = 0; i < ends.length; i++) {
                lastTransferHops += ends[i] == root ? 0 : nearest[i];
                farthest = Math.max(farthest, hops.applyAsInt(root, ends[i]));
            }
            total += Math.max(lastTransferHops, farthest);
        }
        return total;
    }

    /** The bound from so many hops in all. */
    Bound distance(long hops, Effort effort) {
        Bottleneck channels = context.everywhere(effort).sharedChannels();
        CriticalSet critical = CriticalSet.of(hops, channels);
        String reason = (collective.isSized()
                        ? "the hops of all transfers carry " + wording.volume(hops)
                        : "the transfers need " + Plural.count(hops, "hop"))
                + " in all, over " + wording.servers(channels, wording.resourceName()) + wording.arithmetic(critical);
        long time = critical.time();
        if (context.model().switching() == Switching.TDM) {
            long starts = context.totalPorts(Traversal.FORWARD);
            long ends = context.totalPorts(Traversal.BACKWARD);
            time = Bottleneck.firstAbove(time - 1, slots -> hopsWithin(slots, channels.width(), starts, ends) >= hops);
        }
        return new Bound(
                "distance",
                time,
                time == critical.time()
                        ? reason
                        : reason + "; filling and draining the network through its ports makes " + time);
    }

    /** A flit that crosses a channel in a slot was injected in it or earlier, and is ejected later. */
    private static long hopsWithin(long slots, long channels, long starts, long ends) {
        return LongStream.range(0, slots)
                .map(slot -> Math.min(channels, Math.min((slot + 1) * starts, (slots - 1 - slot) * ends)))
                .sum();
    }

    private Bound relays(long hops, Effort effort) {
        Network network = context.network();
        long transfers = network.terminals() == network.nodes() ? hops : transfersPastSwitches(effort);
        CriticalSet critical = Stream.of(Traversal.values())
                .map(direction -> context.everywhere(effort)
                        .bottleneck(
                                context.channels()
                                        .filter(channel -> network.isTerminal(direction.start(network, channel)))
                                        .toArray(),
                                direction,
                                true))
                .map(ends -> CriticalSet.of(transfers, ends))
                .max(Comparator.comparingLong(CriticalSet::time))
                .orElseThrow();
        return new Bound(
                "ports",
                critical.time(),
                "relaying takes " + wording.transfers(transfers) + " in all, through "
                        + wording.servers(critical.bottleneck(), "channel") + wording.arithmetic(critical));
    }

    /** Once the effort is spent, a chunk counts as one transfer. */
    private long transfersPastSwitches(Effort effort) {
        Network network = context.network();
        long[] starts = context.channels()
                .mapToLong(channel -> network.isTerminal(network.from(channel)) ? 1 : 0)
                .toArray();
        DelaySearch[] bySender = new DelaySearch[network.terminals()];
        return overPairs(collective, (from, to) -> {
            if (effort.exhausted()) {
                return 1;
            }
            if (bySender[from] == null) {
                bySender[from] = new DelaySearch(network, Traversal.FORWARD, starts, effort);
                bySender[from].startAt(from, 0);
            }
            return (int) bySender[from].to(to);
        });
    }
}
