package dev.lockstep.search.genetic;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.genome.Draft;
import dev.lockstep.search.genome.Species;
import java.util.SplittableRandom;

/** Raises complete children of the best schedule's length, with simulated cycles as their fitness. */
record FewerCycles(Species species, Finalist best) implements Nursery {
    /** One change may take this part of a child's effort to mend. */
    private static final int PARTS = 8;
    /** Roughly the work of simulating a transfer. */
    private static final long TRIAL = 400;

    @Override
    public Individual raise(Genome genome, SplittableRandom random, Effort effort) {
        Individual parent = genome.individual();
        Draft draft = parent.draft();
        Finalist kept = parent.finalist() == null ? best : parent.finalist();
        long part = effort.left() / PARTS + 1;
        for (Individual mate = genome.mate(); !effort.exhausted(); mate = null) {
            Effort mending = effort.split(part);
            Draft changed = mate == null ? species.quicken(draft, random) : species.cross(draft, mate.draft(), random);
            Draft mended = species.improve(changed, best.steps(), random, mending);
            effort.spend(TRIAL * (50 + best.schedule().transfers()) - mending.left());
            Finalist trial = mended.complete() ? Trials.of(mended, best.vcs()).orElse(null) : null;
            if (trial != null && Finalist.ORDER.compare(trial, kept) <= 0) {
                draft = mended;
                kept = trial;
            }
        }
        return new Individual(draft, true, 0, 0, 1, kept);
    }

    @Override
    public double fitness(Individual individual, Finalist latest) {
        Finalist own = individual.finalist();
        return own == null || own.steps() > latest.steps() ? Double.MAX_VALUE / 2 : own.cycles();
    }
}
