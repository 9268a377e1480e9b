package dev.lockstep.search.spread;

import dev.lockstep.search.genome.Cells;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * A draft being worked on by one thread. Placed demands never share a cell and never start before a placed parent is
 * ready. An evicted demand leaves its subtree standing, in the hope of a new place in time for it: children go only
 * when it comes too late for them. A relay that loses its place or its last child is dropped.
 */
final class Board {
    /** The price of evicting a demand, for each unit of its weight. */
    static final int PRICE = 64;

    static final int MAX_WEIGHT = 1 << 16;
    /** The extra weight of a kept transfer: another is moved about so often before it costs as much to displace. */
    private static final int KEPT = 12;

    private static final long MAX_BYTES = 640L << 20;

    final Trees trees;
    final Genes genes;
    final int steps;
    final Claims claims;
    final Forest forest;
    final Rivals rivals;

    private final int[] weights;
    private final BitSet kept;
    private final Pool unplaced;
    /** Relays that may have lost their last child. */
    private final Pool suspects;

    private final int[] buffer;

    /** An empty board. Fill it with {@link #offer}, then call {@link #settle}. */
    Board(Trees trees, Genes genes, int steps) {
        this.trees = trees;
        this.genes = genes;
        this.steps = steps;
        claims = new Claims(trees, steps);
        forest = new Forest(trees, genes.roots);
        rivals = new Rivals(trees, forest, steps);
        weights = Arrays.copyOf(genes.weights, trees.demands());
        while (Arrays.stream(weights).anyMatch(weight -> weight > MAX_WEIGHT / 2)) {
            Arrays.setAll(weights, demand -> weights[demand] / 2);
        }
        kept = (BitSet) genes.kept.clone();
        unplaced = new Pool(trees.demands());
        suspects = new Pool(trees.demands());
        buffer = new int[trees.problem.network().nodes()];
    }

    /** Roughly the bytes of a board of so many steps, with its router and the timetables before and after. */
    static long footprint(Trees trees, int steps) {
        long perStep =
                3L * trees.resources.count() + 2L * trees.problem.network().nodes();
        return Integer.BYTES * (perStep * steps + 22L * trees.demands());
    }

    /** Whether a board stays within the memory that one thread may take. */
    static boolean fits(Trees trees, int steps) {
        return footprint(trees, steps) <= MAX_BYTES;
    }

    /** Places those entries of a timetable that fit, with the clocks of each direction put forward by so much. */
    Board offer(Timetable timetable, int forwardDelay, int backwardDelay) {
        for (int entry = 0; entry < timetable.size(); entry++) {
            int start = timetable.start(entry) + (timetable.backward(entry) ? backwardDelay : forwardDelay);
            timetable.copyPath(entry, buffer);
            offer(timetable.demand(entry), start, buffer, timetable.hops(entry));
        }
        return this;
    }

    /** Places a demand if that breaks no rule and disturbs nobody. */
    void offer(int demand, int start, int[] path, int hops) {
        int parent = parentOf(demand, path, hops);
        int ready = start + trees.duration(hops);
        boolean backward = trees.backward(demand / trees.terminals);
        if (start >= 0
                && ready <= steps
                && forest.ready(demand) == Forest.NEVER
                && (!forest.isPlaced(parent) || forest.ready(parent) <= start)
                && hops <= genes.mostHops(trees.step(backward, start, hops, steps))
                && trees.up(backward).allows(genes.paths, demand % trees.terminals, path, hops)
                && obstacle(demand, parent, start, path, hops) == Forest.NONE) {
            put(demand, parent, start, path, hops);
        }
    }

    /** Finds out what is missing, and drops relays that get nothing or serve nobody. */
    Board settle() {
        for (int demand = 0; demand < weights.length; demand++) {
            if (forest.ready(demand) == Forest.NEVER) {
                kept.clear(demand);
                abandon(demand);
            } else {
                suspect(demand);
            }
        }
        dropIdleRelays();
        return this;
    }

    int unplaced() {
        return unplaced.size();
    }

    int pickUnplaced(SplittableRandom random) {
        return unplaced.pick(random);
    }

    /** Makes a demand that has no place dearer to evict from its next one. */
    void strengthen(int demand) {
        weights[demand] = Math.min(MAX_WEIGHT, weights[demand] + 1);
    }

    int price(int demand) {
        return PRICE * (1 + weights[demand] + (kept.get(demand) ? KEPT : 0));
    }

    /**
     * Places or moves a demand for the sake of another or of itself, and evicts whatever is in the way. It fails if
     * the parent is a relay that those evictions have cut off.
     */
    boolean force(int demand, int sake, int start, int[] path, int hops) {
        if (forest.isPlaced(demand)) {
            lift(demand);
            abandonIfRequired(demand);
        }
        int parent = parentOf(demand, path, hops);
        for (int victim = obstacle(demand, parent, start, path, hops);
                victim != Forest.NONE;
                victim = obstacle(demand, parent, start, path, hops)) {
            evict(victim);
        }
        if (forest.ready(parent) == Forest.NEVER && !trees.required(parent)) {
            abandon(demand);
            return false;
        }
        if (!trees.required(demand)) {
            weights[demand] = weights[sake];
        }
        put(demand, parent, start, path, hops);
        suspect(demand);
        return true;
    }

    private int parentOf(int demand, int[] path, int hops) {
        int tree = demand / trees.terminals;
        return tree * trees.terminals + trees.up(trees.backward(tree)).beyond[path[hops - 1]];
    }

    /** A demand that holds a cell of this transfer, starts too early as its child, or clashes with it at the root. */
    private int obstacle(int demand, int parent, int start, int[] path, int hops) {
        int holder = claims.obstacle(demand, start, path, hops);
        if (holder != Cells.NOBODY) {
            return holder;
        }
        for (int child = forest.firstChild(demand); child != Forest.NONE; child = forest.nextSibling(child)) {
            if (forest.start(child) < start + trees.duration(hops)) {
                return child;
            }
        }
        for (int rival = rivals.first(parent); rival != Forest.NONE; rival = forest.nextSibling(rival)) {
            if (rivals.clash(demand % trees.terminals, start, rival)) {
                return rival;
            }
        }
        return Forest.NONE;
    }

    private void put(int demand, int parent, int start, int[] path, int hops) {
        claims.claim(demand, start, path, hops, price(demand));
        forest.attach(demand, parent, start, start + trees.duration(hops));
        unplaced.remove(demand);
    }

    /** Takes a demand off the board for a moment: it is not counted as missing. */
    void lift(int demand) {
        claims.release(demand, forest.ready(demand) - 1);
        forest.detach(demand);
        kept.clear(demand);
        suspect(forest.parent(demand));
    }

    private void evict(int demand) {
        lift(demand);
        abandon(demand);
    }

    private void abandonIfRequired(int demand) {
        if (trees.required(demand)) {
            unplaced.add(demand);
        }
    }

    /** A required demand waits for a new place; a relay takes its children with it. */
    private void abandon(int demand) {
        abandonIfRequired(demand);
        while (!trees.required(demand) && forest.firstChild(demand) != Forest.NONE) {
            evict(forest.firstChild(demand));
        }
    }

    private void suspect(int demand) {
        if (!trees.required(demand)) {
            suspects.add(demand);
        }
    }

    void dropIdleRelays() {
        while (suspects.size() > 0) {
            int relay = suspects.last();
            suspects.remove(relay);
            if (forest.isPlaced(relay) && forest.firstChild(relay) == Forest.NONE) {
                lift(relay);
            }
        }
    }

    /** The work of filling this board and reading it again. */
    long overhead() {
        return 150L * weights.length + 8L * steps * trees.resources.count() + 5_000;
    }

    Timetable timetable() {
        Timetable timetable = new Timetable(trees);
        for (int demand = 0; demand < weights.length; demand++) {
            if (forest.isPlaced(demand)) {
                timetable.add(
                        demand, forest.start(demand), buffer, claims.trace(demand, forest.ready(demand) - 1, buffer));
            }
        }
        return timetable;
    }

    SpreadDraft draft() {
        return draft(unplaced());
    }

    /** The draft after a search that at its best left so few demands unplaced. */
    SpreadDraft draft(int fewest) {
        Timetable timetable = timetable();
        Genes learnt = genes.withWeights(weights.clone()).keeping((BitSet) kept.clone());
        return unplaced() == 0
                ? SpreadDraft.completed(trees, learnt, timetable, steps)
                : new SpreadDraft(trees, learnt, timetable, steps, unplaced(), Math.min(fewest, unplaced()));
    }
}
