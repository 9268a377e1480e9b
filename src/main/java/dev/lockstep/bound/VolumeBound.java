package dev.lockstep.bound;

import dev.lockstep.input.Plural;
import dev.lockstep.network.Distances;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.ModelSet;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bounds from totals over the whole network: the hops of all chunks, and the transfers that relay them. */
final class VolumeBound implements BoundArgument {
    private final BoundContext context;
    private final Collective collective;
    private final StepCapacity capacity;
    private final Distances distances;

    VolumeBound(BoundContext context) {
        this.context = context;
        collective = context.collective();
        capacity = context.capacity();
        distances = context.network().distances();
    }

    @Override
    public ModelSet models() {
        return new ModelSet(
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE));
    }

    @Override
    public Stream<Bound> bounds() {
        return switch (collective.kind()) {
            case SCATTER, GATHER, ALLTOALL, SHIFT, PAIRS -> privateChunks();
            case BROADCAST, ALLGATHER ->
                Stream.of(distance(treeHops(collective.senders(), collective.receivers(), distances::between)));
            case REDUCE, REDUCE_SCATTER ->
                Stream.of(distance(treeHops(
                        collective.receivers(),
                        collective.senders(),
                        (owner, part) -> distances.between(part, owner))));
            case ALLREDUCE -> Stream.empty();
        };
    }

    private Stream<Bound> privateChunks() {
        long hops = overPairs(distances::between);
        Switching switching = context.model().switching();
        if (switching == Switching.TDM) {
            return Stream.of(flightTime(hops), distance(hops));
        }
        return switching == Switching.STORE_AND_FORWARD && !context.model().allPorts()
                ? Stream.of(relays(), distance(hops))
                : Stream.of(distance(hops));
    }

    private long overPairs(IntBinaryOperator cost) {
        long[] total = {0};
        collective.forEachPair((from, to, pieces) -> total[0] += (long) pieces * cost.applyAsInt(from, to));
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
        return total * collective.chunks();
    }

    private Bound distance(long hops) {
        int busy = Arithmetic.ceil(hops, capacity.resources());
        String reason = "the transfers need " + Plural.count(hops, "hop") + " in all, and a "
                + context.latency().unit() + " offers " + Plural.count(capacity.resources(), capacity.resourceName())
                + ": "
                + Arithmetic.quotient(hops, capacity.resources());
        if (context.model().switching() != Switching.TDM) {
            return new Bound("distance", busy, reason);
        }
        int slots = busy + 1;
        while (hopsWithin(slots) < hops) {
            slots++;
        }
        return new Bound(
                "distance", slots, reason + ", and filling and draining the network through its ports makes " + slots);
    }

    /** A flit that crosses a channel in a slot was injected in it or earlier, and is ejected later. */
    private long hopsWithin(int slots) {
        long starts = capacity.totalSends();
        long ends = capacity.totalReceives();
        long hops = 0;
        for (int slot = 0; slot < slots; slot++) {
            hops += Math.min(capacity.resources(), Math.min((slot + 1) * starts, (slots - 1 - slot) * ends));
        }
        return hops;
    }

    private Bound relays() {
        long transfers = overPairs(context.latency()::transfersBetween);
        int width = Math.min(capacity.totalSends(), capacity.totalReceives());
        return new Bound(
                "ports",
                Arithmetic.ceil(transfers, width),
                "relaying takes " + Plural.count(transfers, "transfer") + " in all, and the ports allow " + width
                        + " in a step: " + Arithmetic.quotient(transfers, width));
    }

    /**
     * Under TDM every chunk spends the whole schedule waiting for injection, in flight, being ejected or delivered.
     * Ports force the chunks of one terminal into different slots at both ends, so the mean of each part is bounded.
     */
    private Bound flightTime(long hops) {
        long[] sent = new long[context.network().terminals()];
        long[] received = new long[sent.length];
        collective.forEachPair((from, to, pieces) -> {
            sent[from] += pieces;
            received[to] += pieces;
        });
        long chunks = Arrays.stream(sent).sum();
        long waits = 0;
        for (int terminal = 0; terminal < sent.length; terminal++) {
            waits += totalWait(sent[terminal], capacity.maxSends(terminal))
                    + totalWait(received[terminal], capacity.maxReceives(terminal));
        }
        long total = waits + hops + chunks;
        return new Bound(
                "ports",
                Arithmetic.ceil(total, chunks),
                "the ports keep " + context.describeChunks(chunks) + " waiting for " + Plural.count(waits, "slot")
                        + " in all, before injection or after ejection, beside " + Plural.count(hops, "hop") + " and "
                        + Plural.count(chunks, "ejection") + ": " + Arithmetic.quotient(total, chunks));
    }

    /** The summed slot numbers, from 0, of chunks that pass {@code width} at a time. */
    private static long totalWait(long chunks, int width) {
        long full = chunks == 0 ? 0 : chunks / width;
        return width * full * (full - 1) / 2 + full * (chunks - full * width);
    }
}
