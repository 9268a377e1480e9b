package dev.lockstep.search.genetic;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.search.genome.Draft;
import dev.lockstep.search.genome.Species;
import java.util.SplittableRandom;

/**
 * Raises children that try to beat the best schedule's length. A child that completes hands in its schedule and goes
 * on with fewer steps, so the population is always a set of attempts at a new record.
 *
 * @param champion the draft of the best schedule
 */
record FewerSteps(Species species, Finalist best, Draft champion, int goal) implements Nursery {
    /** A line with so many fruitless generations starts again from the champion. */
    private static final int MAX_STALE = 48;

    @Override
    public Individual raise(Genome genome, SplittableRandom random, Effort effort) {
        int target = best.steps() - 1;
        if (genome.newcomer()) {
            int steps = random.nextBoolean() ? goal : random.nextInt(goal, target + 1);
            return descend(Individual.founder(species.sow(steps, random, effort), false), random, effort);
        }
        Individual parent = genome.individual();
        if (parent.draft().steps() > target || parent.stale() > MAX_STALE) {
            parent = Individual.founder(champion, true);
        }
        Draft draft = parent.draft();
        if (genome.mate() != null) {
            draft = species.cross(draft, genome.mate().draft(), random);
        }
        if (genome.mutated()) {
            Draft mutant = species.mutate(draft, random);
            // A mutant that has lost no placement is still in its parent's rut, and must not pass for a fresh line.
            if (mutant.unplaced() != draft.unplaced()) {
                return descend(Individual.founder(mutant, parent.proven()), random, effort);
            }
            draft = mutant;
        }
        return descend(
                new Individual(draft, parent.proven(), parent.record(), parent.stale(), parent.stride(), null),
                random,
                effort);
    }

    /** An attempt that is no shorter than the best schedule has been overtaken, and ranks last. */
    @Override
    public double fitness(Individual individual, Finalist latest) {
        return individual.draft().steps() >= latest.steps() ? Double.MAX_VALUE / 2 : individual.distance();
    }

    private Individual descend(Individual start, SplittableRandom random, Effort effort) {
        boolean barriers = best.schedule().model().sync() == Sync.BARRIER;
        long slice = effort.left();
        long left = slice;
        int stride = start.stride();
        Draft completed = null;
        Finalist finalist = null;
        Draft draft = species.improve(start.draft(), best.steps() - 1, random, effort);
        while (draft.complete() && draft.steps() < best.steps()) {
            if (!barriers) {
                Finalist safe = Trials.of(draft, best.vcs()).orElse(null);
                if (safe == null) {
                    draft = species.improve(
                            finalist == null ? species.restrain(draft, random) : draft,
                            best.steps() - 1,
                            random,
                            effort);
                    return new Individual(draft, start.proven(), Integer.MAX_VALUE, MAX_STALE / 2, 1, finalist);
                }
                finalist = safe;
                effort.spend(slice / 4);
            }
            completed = draft;
            if (draft.steps() <= goal) {
                break;
            }
            stride = Math.max(
                    1,
                    Math.min(left - effort.left() < slice / 8 ? 2 * stride : stride / 2, (draft.steps() - goal) / 4));
            left = effort.left();
            draft = species.improve(draft, draft.steps() - stride, random, effort);
        }
        if (completed == null) {
            return start.continuedAs(draft);
        }
        return new Individual(
                draft,
                true,
                draft.shortfall(),
                0,
                stride,
                barriers ? Trials.of(completed, best.vcs()).orElse(null) : finalist);
    }
}
