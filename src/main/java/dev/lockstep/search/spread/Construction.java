package dev.lockstep.search.spread;

import dev.lockstep.schedule.Effort;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Builds complete drafts greedily. An allreduce is its backward trees followed by its forward ones, or an overlap. */
final class Construction {
    private static final long ALLOWANCE = 150 * Effort.MILLISECOND;
    private static final long FIRST_ALLOWANCE = 10 * ALLOWANCE;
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

    /**
     * Tries the constructions until one is as short as any can be or the allowance is gone, the likeliest first. Of two
     * of a kind, the one with shorter paths comes first and wins a tie.
     */
    private Timetable best(boolean backward) {
        int fewest = Math.max(fewestSteps(trees, backward, genes.roots), doublings(backward));
        Paths straight = genes.paths.withoutDetours();
        Effort effort = Effort.of(ALLOWANCE);
        Carousel carousel = new Carousel(trees, backward, genes, random);
        Optional<Timetable> likeliest = carousel.beats(fewest + 1)
                ? carousel.run(straight, Effort.of(ALLOWANCE))
                : cluster(backward, straight, Effort.of(FIRST_ALLOWANCE));
        if (likeliest.isPresent() && likeliest.get().length() <= fewest) {
            return likeliest.get();
        }
        Timetable best = shorter(flood(backward, straight.toNextTerminal(), 1, effort), likeliest);
        for (Paths paths : List.of(straight, genes.paths)) {
            best = carousel.beats(best.length()) ? shorter(best, carousel.run(paths, Effort.of(ALLOWANCE))) : best;
        }
        for (int i = 0; i < CLUSTERINGS && best.length() > fewest; i++) {
            best = shorter(best, cluster(backward, i % 2 == 0 ? straight : genes.paths, effort));
        }
        if (best.length() > fewest && straight.pastTerminals() && (likeliest.isEmpty() || !effort.exhausted())) {
            best = shorter(best, Optional.of(flood(backward, straight, 1, effort)));
        }
        for (int choice : List.of(1, WIDE_CHOICE)) {
            if (best.length() > fewest && !effort.exhausted()) {
                best = shorter(best, Optional.of(flood(backward, genes.paths, choice, effort)));
            }
        }
        return best;
    }

    /** The steps that the first chunk of a direction needs if everyone who has it sends on all channels. */
    private int doublings(boolean backward) {
        Walk walk = trees.down(backward);
        int widest =
                IntStream.range(0, trees.terminals).map(walk::capacity).max().orElseThrow();
        long needed = IntStream.range(0, trees.terminals)
                .filter(terminal -> trees.required(backward, terminal))
                .count();
        int steps = 0;
        for (long others = 0; trees.count(backward) > 0 && others + 1 < needed; steps++) {
            others += others * widest + walk.capacity(genes.roots[trees.first(backward)]);
        }
        return steps;
    }

    private Timetable any(boolean backward, Effort effort) {
        Paths paths = random.nextBoolean() ? genes.paths : genes.paths.withoutDetours();
        Optional<Timetable> clustered =
                random.nextInt(trees.count(backward) + 1) < 2 ? cluster(backward, paths, effort) : Optional.empty();
        if (clustered.isPresent()) {
            return clustered.get();
        }
        return switch (random.nextInt(3)) {
            case 0 -> flood(backward, paths.withoutDetours().toNextTerminal(), 1, effort);
            case 1 -> flood(backward, paths, 1, effort);
            default -> flood(backward, paths, random.nextInt(2, WIDE_CHOICE), effort);
        };
    }

    /** Empty unless worms carry few chunks and the effort suffices. */
    private Optional<Timetable> cluster(boolean backward, Paths paths, Effort effort) {
        boolean suits = paths.pastTerminals() && trees.lag == 0 && trees.count(backward) <= trees.terminals / 2;
        return suits ? new Clustering(trees, backward, genes.withPaths(paths), random).run(effort) : Optional.empty();
    }

    private Timetable flood(boolean backward, Paths paths, int choice, Effort effort) {
        return new Flood(trees, backward, genes.withPaths(paths), new int[trees.count(backward)], choice, random)
                .run(effort);
    }

    private static Timetable shorter(Timetable first, Optional<Timetable> second) {
        return second.filter(other -> other.length() < first.length()).orElse(first);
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
