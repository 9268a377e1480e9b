package dev.lockstep.search.spread;

import dev.lockstep.schedule.Effort;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** Builds complete drafts greedily. An allreduce is its backward trees followed by its forward ones, or an overlap. */
final class Construction {
    private static final long ALLOWANCE = 150 * Effort.MILLISECOND;
    private static final int WIDE_CHOICE = 32;
    private static final int CLUSTERINGS = 4;
    private static final List<Double> STRETCHES = List.of(1.0, 1.1, 0.9, 1.25);

    private final Trees trees;
    private final Genes genes;
    private final SplittableRandom random;

    Construction(Trees trees, Genes genes, SplittableRandom random) {
        this.trees = trees;
        this.genes = genes;
        this.random = random;
    }

    /** The steps that the busiest terminal needs to take in its chunks: no construction can beat it. */
    static int fewestSteps(Trees trees, boolean backward, int[] roots) {
        int[] own = trees.rooted(backward, roots);
        int steps = 0;
        for (int terminal = 0; terminal < trees.terminals; terminal++) {
            int wanted = trees.required(backward, terminal) ? trees.count(backward) - own[terminal] : 0;
            if (wanted > 0) {
                steps = Math.max(steps, (wanted - 1) / trees.up(backward).capacity(terminal) + trees.duration(1));
            }
        }
        return steps;
    }

    /** The best of the constructions that suit the problem. */
    SpreadDraft best() {
        SpreadDraft best = inSequence(best(true), best(false));
        Overlap overlap = new Overlap(trees, genes, random);
        Effort effort = Effort.of(ALLOWANCE);
        for (int i = 0; i < STRETCHES.size() && !effort.exhausted() && overlap.pays(); i++) {
            SpreadDraft overlapped = overlap.run(STRETCHES.get(i), 1 + trees.terminals / 16, effort);
            best = overlapped.steps() < best.steps() ? overlapped : best;
        }
        return best;
    }

    /** One of them at random, charged to an effort. */
    SpreadDraft any(Effort effort) {
        Overlap overlap = new Overlap(trees, genes, random);
        return overlap.pays() && random.nextInt(4) > 0
                ? overlap.run(random.nextDouble(0.8, 1.4), (int) Math.pow(trees.terminals, random.nextDouble()), effort)
                : inSequence(any(true, effort), any(false, effort));
    }

    /** Shorter paths are tried first and win a tie, since they take fewer cycles. */
    private Timetable best(boolean backward) {
        int fewest = fewestSteps(trees, backward, genes.roots);
        Effort effort = Effort.of(ALLOWANCE);
        Timetable best = flood(backward, genes.paths.withoutDetours().toNextTerminal(), 1, effort);
        best = orCarousel(best, backward, genes.paths.withoutDetours());
        best = orCarousel(best, backward, genes.paths);
        if (best.length() > fewest && genes.paths.pastTerminals()) {
            best = shorter(best, flood(backward, genes.paths, 1, effort));
        }
        if (best.length() > fewest && !effort.exhausted()) {
            best = shorter(best, flood(backward, genes.paths, WIDE_CHOICE, effort));
        }
        effort = Effort.of(ALLOWANCE);
        for (int i = 0; i < CLUSTERINGS && best.length() > fewest && clusters(backward); i++) {
            Paths paths = i % 2 == 0 ? genes.paths.withoutDetours() : genes.paths;
            best = shorter(best, cluster(backward, paths, effort).orElse(best));
        }
        return best;
    }

    private Timetable orCarousel(Timetable best, boolean backward, Paths paths) {
        Carousel carousel = new Carousel(trees, backward, genes.withPaths(paths), random);
        return carousel.beats(best.length())
                ? carousel.run(Effort.of(ALLOWANCE)).orElse(best)
                : best;
    }

    private Timetable any(boolean backward, Effort effort) {
        Paths paths = random.nextBoolean() ? genes.paths : genes.paths.withoutDetours();
        if (clusters(backward) && random.nextInt(trees.count(backward) + 1) < 2) {
            Optional<Timetable> clustered = cluster(backward, paths, effort);
            if (clustered.isPresent()) {
                return clustered.get();
            }
        }
        return switch (random.nextInt(3)) {
            case 0 -> flood(backward, paths.withoutDetours().toNextTerminal(), 1, effort);
            case 1 -> flood(backward, paths, 1, effort);
            default -> flood(backward, paths, random.nextInt(2, WIDE_CHOICE), effort);
        };
    }

    private boolean clusters(boolean backward) {
        int chunks = trees.count(backward);
        return genes.paths.pastTerminals() && trees.lag == 0 && chunks > 0 && chunks <= trees.terminals / 2;
    }

    private Optional<Timetable> cluster(boolean backward, Paths paths, Effort effort) {
        return new Clustering(trees, backward, genes.withPaths(paths), random).run(effort);
    }

    private Timetable flood(boolean backward, Paths paths, int choice, Effort effort) {
        return new Flood(trees, backward, genes.withPaths(paths), new int[trees.count(backward)], choice, random)
                .run(effort);
    }

    private static Timetable shorter(Timetable first, Timetable second) {
        return second.length() < first.length() ? second : first;
    }

    private SpreadDraft inSequence(Timetable sums, Timetable copies) {
        int summing = sums.length();
        int copying = copies.length();
        if (summing == 0 || copying == 0) {
            return SpreadDraft.completed(trees, genes, summing == 0 ? copies : sums, summing + copying);
        }
        return SpreadDraft.completed(trees, genes, Timetable.joined(sums, copying, copies, summing), summing + copying);
    }
}
