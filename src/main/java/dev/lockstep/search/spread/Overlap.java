package dev.lockstep.search.spread;

import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The construction for an allreduce on an uneven network. A terminal with few channels is busy sending all through the
 * summing and receiving all through the copying, so the two should run at once. The pieces are finished one after
 * another over a window of steps, and each is copied out over the cells that the sums leave free.
 */
final class Overlap {
    private static final double UNEVEN = 1.1;

    private final Trees trees;
    private final Genes genes;
    private final SplittableRandom random;
    private final int pieces;

    Overlap(Trees trees, Genes genes, SplittableRandom random) {
        this.trees = trees;
        this.genes = genes;
        this.random = random;
        pieces = trees.count(false);
    }

    /** Whether the problem is an allreduce whose slowest terminal needs markedly longer than the average one. */
    boolean pays() {
        long transfers = (long) pieces * (trees.problem.collective().receivers().size() - 1);
        long capacity = IntStream.range(0, trees.terminals)
                .mapToLong(trees.up(false)::capacity)
                .sum();
        return trees.twinned() && (slowest() - trees.duration(1)) * capacity > UNEVEN * transfers;
    }

    private int slowest() {
        return Math.max(
                Construction.fewestSteps(trees, true, genes.roots),
                Construction.fewestSteps(trees, false, genes.roots));
    }

    /**
     * @param stretch the window, as a multiple of the steps that the slowest terminal needs for one direction
     * @param hubs how many of the most central terminals add pieces up
     */
    SpreadDraft run(double stretch, int hubs, Effort effort) {
        int window = (int) Math.round(stretch * slowest());
        Genes rooted = genes.withRoots(centralRoots(hubs));
        Genes direct = rooted.withPaths(genes.paths.withoutDetours().toNextTerminal());
        int[] staggered = new int[pieces];
        Arrays.setAll(staggered, piece -> (int) ((long) piece * window / pieces));
        Timetable sums = new Flood(trees, true, direct, staggered, 1, random).run(effort);
        int summing = sums.length();
        Flood outwards = new Flood(trees, false, direct, sums.summedAt(summing), 1, random);
        outwards.avoid(sums, summing);
        Timetable copies = outwards.run(effort);
        int steps = Math.max(summing, copies.length());
        return SpreadDraft.completed(trees, rooted, Timetable.joined(sums, steps - summing, copies, 0), steps);
    }

    /** Neighbouring pieces get roots at random, so that their trees differ. */
    private int[] centralRoots(int count) {
        Walk walk = trees.up(false);
        int[] remoteness = new int[trees.terminals];
        Arrays.setAll(
                remoteness,
                hub -> IntStream.range(0, trees.terminals)
                        .map(other -> (trees.required(false, other) ? walk.distance(other, hub) : 0)
                                + (trees.required(true, other) ? walk.distance(hub, other) : 0))
                        .sum());
        int[] central = Arrays.stream(trees.hubs())
                .boxed()
                .sorted(Comparator.comparingInt(hub -> remoteness[hub]))
                .limit(count)
                .mapToInt(Integer::intValue)
                .toArray();
        int[] roots = new int[trees.count];
        for (int piece = 0; piece < pieces; piece++) {
            roots[piece] = central[random.nextInt(central.length)];
            roots[trees.twin(piece)] = roots[piece];
        }
        return roots;
    }
}
