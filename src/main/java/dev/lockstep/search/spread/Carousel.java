package dev.lockstep.search.spread;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The construction for terminals that can take in only one chunk a step: a round trip through them all whose legs
 * share no channel, along which each passes on what it got in the step before. It keeps every port busy. The trip is a
 * {@link Circuit} of single hops if one is found. Otherwise it goes on to the nearest terminal not yet visited, and
 * starts again when it gets stuck. Under TDM a chunk can go on only two slots after it left, so the circuit turns one
 * way in even slots and the other way in odd ones.
 */
final class Carousel {
    private static final int MAX_TRIPS = 64;
    private static final int UNITS_PER_LOOK = 8;

    private final Trees trees;
    private final boolean backward;
    private final Genes genes;
    private final SplittableRandom random;
    private final int[] riders;
    /** By terminal: the channels that lead to the one before it on the trip. */
    private final int[][] legs;
    /** The riders, each followed by the one that it gets its chunks from. */
    private final int[] order;

    Carousel(Trees trees, boolean backward, Genes genes, SplittableRandom random) {
        this.trees = trees;
        this.backward = backward;
        this.genes = genes;
        this.random = random;
        riders = IntStream.range(0, trees.terminals)
                .filter(terminal -> trees.required(backward, terminal))
                .toArray();
        legs = new int[trees.terminals][];
        order = new int[riders.length];
    }

    /** Whether it would take fewer than so many steps. Every rider must have an equal share of the chunks. */
    boolean beats(int steps) {
        int chunks = trees.count(backward);
        int[] own = trees.rooted(backward, genes.roots);
        return riders.length > 1
                && Arrays.stream(riders).allMatch(rider -> (long) own[rider] * riders.length == chunks)
                && chunks - own[riders[0]] + trees.lag < steps;
    }

    Optional<Timetable> run(Paths paths, Effort effort) {
        if (followCircuit(effort.split(effort.left() / 2))) {
            return Optional.of(ride());
        }
        Scout scout = new Scout(trees, paths, random);
        for (int trip = 0; trees.lag == 0 && trip < MAX_TRIPS && !effort.exhausted(); trip++) {
            long before = scout.work();
            boolean closed = travel(scout, trip);
            effort.spend(UNITS_PER_LOOK * (scout.work() - before));
            if (closed) {
                return Optional.of(ride());
            }
        }
        return Optional.empty();
    }

    private boolean followCircuit(Effort effort) {
        int[] cycle = new Circuit(trees.problem.network(), riders, random)
                .find(effort)
                .orElse(new int[0]);
        for (int i = 0; i < cycle.length; i++) {
            order[i] = cycle[i];
            legs[cycle[i]] = hop(cycle[i], cycle[(i + 1) % cycle.length]);
        }
        return cycle.length > 0;
    }

    private int[] hop(int child, int parent) {
        Network network = trees.problem.network();
        return new int[] {backward ? network.channel(child, parent) : network.channel(parent, child)};
    }

    /** Each trip has a time of its own in the scout, and so finds all cells free. */
    private boolean travel(Scout scout, int trip) {
        Walk walk = trees.up(backward);
        Arrays.fill(legs, null);
        order[0] = riders[random.nextInt(riders.length)];
        for (int i = 0; i < order.length; i++) {
            scout.begin(walk, order[i], trip);
            int next = scout.next();
            while (next != Walk.NONE && !(i + 1 == order.length ? next == order[0] : unvisited(next))) {
                next = scout.next();
            }
            if (next == Walk.NONE) {
                return false;
            }
            int[] leg = new int[scout.hops(next)];
            scout.trace(next, leg);
            scout.take(walk, order[i], trip, leg, leg.length);
            legs[order[i]] = leg;
            order[(i + 1) % order.length] = next;
        }
        return true;
    }

    private boolean unvisited(int terminal) {
        return trees.required(backward, terminal) && legs[terminal] == null;
    }

    private int rider(int seat) {
        return order[Math.floorMod(seat, order.length)];
    }

    private Timetable ride() {
        int[] seats = new int[trees.terminals];
        for (int i = 0; i < order.length; i++) {
            seats[order[i]] = i;
        }
        int[] sent = new int[trees.terminals];
        Timetable timetable = new Timetable(trees);
        for (int chunk = 0; chunk < trees.count(backward); chunk++) {
            int tree = trees.first(backward) + chunk;
            int root = genes.roots[tree];
            for (int leg = 1; leg < order.length; leg++) {
                boolean turned = trees.lag > 0 && leg % 2 == 0;
                int away = trees.lag > 0 ? (leg + 1) / 2 : leg;
                int seat = seats[root] + (turned ? away : -away);
                int[] path = turned ? hop(rider(seat), rider(seat - 1)) : legs[rider(seat)];
                timetable.add(tree * trees.terminals + rider(seat), sent[root]++, path, path.length);
            }
        }
        return timetable;
    }
}
