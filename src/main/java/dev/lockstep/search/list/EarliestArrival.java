package dev.lockstep.search.list;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.IntervalReservations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Spreads items from their roots by list scheduling, on a clock that runs forwards for copies and backwards for sums. The
 * path over which something can next arrive soonest sends the item that its receiver is furthest from: the one whose
 * nearest holder is furthest away, and that few terminals nearby hold. Terminals that an item is on its way to count as
 * holders.
 */
final class EarliestArrival {
    /** Something that is at a root, and that some terminals need. */
    record Item(int root, List<Integer> ends, long units) {}

    /** A transfer, on this clock. */
    record Send(TimedPath path, long start) {}

    private static final int NONE = -1;

    private final List<TimedPath> paths;
    private final List<Item> items;
    private final boolean backward;
    private final Effort effort;
    private final IntervalReservations reservations;
    private final Remoteness remoteness;
    private final int count;
    private final List<List<TimedPath>> leaving = new ArrayList<>();
    private final TimeHeap pending;
    private final List<Send> sends = new ArrayList<>();

    /** By terminal: bit sets of the items that it holds or is sent, that it would take, and that it must have. */
    private final long[][] held;

    private final long[][] wanted;
    private final long[][] needed;

    /** By terminal, then item: when it is there, and the send that brings it. */
    private final long[][] arrivals;

    private final int[][] carriers;

    /** By path: no start is sooner; its time for an item of the mean size; what is added to its start to rank it. */
    private final long[] earliest;

    private final double[] spans;
    private final double[] leads;

    private final long meanUnits;
    private final long[] maxUnits;
    private final double thrift;
    private final double bulk;
    private final double selectivity;
    private final MinHeap offered = TimeHeap.plain();
    private long missing;

    // What the last look at a path found: the best item that is there in time, their number, and the next to come.
    private int best;
    private double bestScore;
    private int available;
    private long nextArrival;

    EarliestArrival(
            TimedInstance instance,
            List<TimedPath> paths,
            List<Item> items,
            boolean backward,
            PackingLimit limit,
            Recipe recipe,
            SplittableRandom random,
            Effort effort) {
        this.paths = paths;
        this.items = items;
        this.backward = backward;
        this.effort = effort;
        count = items.size();
        int terminals = instance.network().terminals();
        meanUnits = Math.round(items.stream().mapToLong(Item::units).average().orElse(1));
        maxUnits = paths.stream().mapToLong(limit::units).toArray();
        thrift = recipe.get(Gene.THRIFT);
        bulk = instance.timing().packs()
                ? recipe.get(Gene.BULK) * instance.timing().startup()
                : 0;
        selectivity = recipe.get(Gene.SELECTIVITY);
        reservations = new IntervalReservations(instance.timing(), backward, effort);
        pending = new TimeHeap(paths.size());
        earliest = new long[paths.size()];
        spans = paths.stream()
                .mapToDouble(path -> (double) path.span(meanUnits))
                .toArray();
        leads = Arrays.stream(spans)
                .map(span -> span * (recipe.get(Gene.LOOK_AHEAD) + 1e-3 * random.nextDouble()))
                .toArray();
        remoteness = new Remoteness(terminals, count, paths, spans, backward, recipe, random, effort);
        held = new long[terminals][(count + 63) / 64];
        wanted = new long[terminals][held[0].length];
        needed = new long[terminals][held[0].length];
        arrivals = new long[terminals][count];
        carriers = new int[terminals][count];
        IntStream.range(0, terminals).forEach(terminal -> leaving.add(new ArrayList<>()));
        paths.forEach(path -> leaving.get(path.parent(backward)).add(path));
        for (int item = 0; item < count; item++) {
            for (int end : items.get(item).ends()) {
                needed[end][item >> 6] |= 1L << item;
            }
            missing += items.get(item).ends().size();
        }
        for (int terminal = 0; terminal < terminals; terminal++) {
            int own = terminal;
            Arrays.setAll(wanted[terminal], word -> recipe.isOn(Gene.RELAYS) ? -1 : needed[own][word]);
        }
    }

    /** The sends, each after those that it waits for. Empty if some terminal is not reached, or the effort runs out. */
    Optional<List<Send>> run() {
        for (int item = 0; item < count && !effort.exhausted(); item++) {
            deliver(item, items.get(item).root(), 0, NONE);
        }
        paths.forEach(path -> pending.offer(path.id, leads[path.id]));
        while (missing > 0 && !pending.isEmpty() && !effort.exhausted()) {
            consider(paths.get(pending.pop()));
        }
        return missing == 0 ? Optional.of(sends) : Optional.empty();
    }

    /** The index of the send that brings an item to a terminal, or -1 at its root. */
    int carrier(int item, int terminal) {
        return carriers[terminal][item];
    }

    private void consider(TimedPath path) {
        int id = path.id;
        earliest[id] =
                reservations.select(path.channels, path.duration(meanUnits)).earliestFit(earliest[id]);
        if (pending.defer(id, earliest[id] + leads[id])) {
            return;
        }
        long start = earliest[id];
        look(path, start);
        while (best == NONE) {
            if (nextArrival == Long.MAX_VALUE) {
                return;
            }
            start = reservations.earliestFit(nextArrival);
            if (pending.defer(id, start + leads[id])) {
                return;
            }
            look(path, start);
        }
        double yield = thrift * spans[id] * Math.max(0, 1 - bestScore)
                + bulk * Math.max(0, 1 - available / Math.min(count, (double) maxUnits[id] / meanUnits));
        if (!pending.defer(id, start + leads[id] + yield)) {
            send(path, start);
        }
    }

    private void look(TimedPath path, long start) {
        int parent = path.parent(backward);
        int child = path.child(backward);
        double perSpan = 1 / spans[path.id];
        best = NONE;
        bestScore = Double.NEGATIVE_INFINITY;
        available = 0;
        nextArrival = Long.MAX_VALUE;
        int looks = 0;
        for (int word = 0; word < held[parent].length; word++) {
            for (long bits = held[parent][word] & wanted[child][word]; bits != 0; bits &= bits - 1, looks++) {
                int item = word << 6 | Long.numberOfTrailingZeros(bits);
                if (arrivals[parent][item] > start) {
                    nextArrival = Math.min(nextArrival, arrivals[parent][item]);
                    continue;
                }
                available++;
                double score = remoteness.score(child, item, perSpan);
                if (score > bestScore) {
                    bestScore = score;
                    best = item;
                }
            }
        }
        effort.spend(40 + held[parent].length + 3L * looks);
    }

    private void send(TimedPath path, long notBefore) {
        int[] packed = maxUnits[path.id] <= items.get(best).units() || available == 1
                ? new int[] {best}
                : pack(path, notBefore);
        long units = 0;
        for (int item : packed) {
            units += items.get(item).units();
        }
        long start = reservations.select(path.channels, path.duration(units)).earliestFit(notBefore);
        reservations.claim(start);
        long arrival = start + path.span(units);
        for (int item : packed) {
            deliver(item, path.child(backward), arrival, sends.size());
        }
        sends.add(new Send(path, start));
        pending.offer(path.id, earliest[path.id] + leads[path.id]);
        for (TimedPath onward : leaving.get(path.child(backward))) {
            pending.offer(onward.id, Math.max(arrival, earliest[onward.id]) + leads[onward.id]);
        }
        effort.spend(150 + 6L * leaving.get(path.child(backward)).size());
    }

    /** The best items that are there in time, without those that the receiver can get from much nearer by. */
    private int[] pack(TimedPath path, long start) {
        int parent = path.parent(backward);
        int child = path.child(backward);
        double minDistance = selectivity * remoteness.distance(child, best);
        offered.clear();
        for (int word = 0; word < held[parent].length; word++) {
            for (long bits = held[parent][word] & wanted[child][word]; bits != 0; bits &= bits - 1) {
                int item = word << 6 | Long.numberOfTrailingZeros(bits);
                if (arrivals[parent][item] <= start && remoteness.distance(child, item) >= minDistance) {
                    offered.push(TimeHeap.key(bestScore - remoteness.score(child, item, 1 / spans[path.id])), item);
                }
            }
        }
        effort.spend(30L * available);
        IntStream.Builder packed = IntStream.builder();
        for (long units = 0; units < maxUnits[path.id] && !offered.isEmpty(); ) {
            int item = offered.pop();
            packed.add(item);
            units += items.get(item).units();
        }
        return packed.build().toArray();
    }

    private void deliver(int item, int terminal, long arrival, int send) {
        held[terminal][item >> 6] |= 1L << item;
        wanted[terminal][item >> 6] &= ~(1L << item);
        missing -= needed[terminal][item >> 6] >>> item & 1;
        arrivals[terminal][item] = arrival;
        carriers[terminal][item] = send;
        remoteness.addHolder(item, terminal);
        effort.spend(20 + 3L * held.length);
    }
}
