package dev.lockstep.search.spread;

import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The construction for few chunks under wormhole switching. It works from the last step to the first: the terminals
 * that must have a chunk by the end of a step are gathered into clusters, each served by one of its members, and only
 * those members remain for the step before. Paths so come out short where they are many and long where they are few.
 */
final class Clustering {
    private static final int UNITS_PER_LOOK = 8;
    private static final int JOINED = Integer.MAX_VALUE;

    private final Trees trees;
    private final boolean backward;
    private final int[] roots;
    private final Scout scout;
    private final SplittableRandom random;
    private final Timetable timetable;
    private final Heap farthest = new Heap();
    private final int[] path;
    /** By tree of this direction, then terminal: the first round in which it may join a cluster. */
    private final int[][] freeFrom;

    private int missing;
    private int round;

    Clustering(Trees trees, boolean backward, Genes genes, SplittableRandom random) {
        this.trees = trees;
        this.backward = backward;
        this.random = random;
        roots = genes.roots;
        scout = new Scout(trees, genes.paths, random);
        timetable = new Timetable(trees);
        path = new int[trees.problem.network().nodes()];
        freeFrom = new int[trees.count(backward)][trees.terminals];
        for (int chunk = 0; chunk < freeFrom.length; chunk++) {
            int root = roots[trees.first(backward) + chunk];
            Arrays.setAll(freeFrom[chunk], node -> node != root && trees.required(backward, node) ? 0 : JOINED);
            missing += (int)
                    Arrays.stream(freeFrom[chunk]).filter(from -> from == 0).count();
        }
    }

    /** Gives up when the effort runs out. */
    Optional<Timetable> run(Effort effort) {
        for (; missing > 0; round++) {
            for (int chunk = 0; chunk < freeFrom.length; chunk++) {
                long before = scout.work();
                cluster(trees.first(backward) + chunk, freeFrom[chunk]);
                effort.spend(UNITS_PER_LOOK * (scout.work() - before + trees.terminals));
                if (effort.exhausted()) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(timetable.retimed(entry -> round - 1 - timetable.start(entry)));
    }

    /** Sweeps from the far side to the root, so that few terminals are stranded between finished clusters. */
    private void cluster(int tree, int[] free) {
        Walk up = trees.up(backward);
        serveNearest(tree, roots[tree], free);
        for (int terminal = 0; terminal < trees.terminals; terminal++) {
            if (free[terminal] <= round) {
                long nearness = (long) path.length - up.distance(terminal, roots[tree]);
                farthest.push(nearness << 12 | random.nextInt(1 << 12), terminal);
            }
        }
        while (!farthest.isEmpty()) {
            int terminal = farthest.pop();
            int head = free[terminal] <= round ? nearestFree(up, terminal, free) : Walk.NONE;
            if (head != Walk.NONE) {
                scout.trace(head, path);
                join(tree, terminal, scout.hops(head), free);
                free[head] = round + 1;
                serveNearest(tree, head, free);
            }
        }
    }

    private void serveNearest(int tree, int head, int[] free) {
        Walk down = trees.down(backward);
        for (int member = nearestFree(down, head, free); member != Walk.NONE; member = nearestFree(down, head, free)) {
            int hops = scout.hops(member);
            scout.trace(member, path);
            for (int low = 0, high = hops - 1; low < high; low++, high--) {
                int channel = path[low];
                path[low] = path[high];
                path[high] = channel;
            }
            join(tree, member, hops, free);
        }
    }

    private int nearestFree(Walk walk, int terminal, int[] free) {
        scout.begin(walk, terminal, round);
        int found = scout.next();
        while (found != Walk.NONE && free[found] > round) {
            found = scout.next();
        }
        return found;
    }

    private void join(int tree, int member, int hops, int[] free) {
        scout.take(trees.up(backward), member, round, path, hops);
        timetable.add(tree * trees.terminals + member, round, path, hops);
        free[member] = JOINED;
        missing--;
    }
}
