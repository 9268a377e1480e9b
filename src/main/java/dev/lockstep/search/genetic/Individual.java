package dev.lockstep.search.genetic;

import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.SearchSpace;
import io.jenetics.AnyChromosome;
import io.jenetics.AnyGene;
import io.jenetics.Genotype;
import io.jenetics.Phenotype;
import org.jspecify.annotations.Nullable;

/**
 * A member of the population: a partial schedule, and the progress of the local searches that led to it.
 *
 * @param established whether it descends from a complete schedule; an immigrant does not until it completes one
 * @param minDistance the least distance from complete that it and its ancestors had at this length
 * @param stale the local searches since that minimum
 * @param stride how many steps it cuts when it completes
 * @param simulated the complete schedule that its last local search found, if any
 * @param id random, and new after each local search
 * @param parent the id of the individual whose search it continues
 */
record Individual(
        PartialSchedule schedule,
        boolean established,
        int minDistance,
        int stale,
        int stride,
        @Nullable Incumbent simulated,
        long id,
        long parent) {
    private static final long NO_ID = 0;

    /** An individual without a history. */
    static Individual of(PartialSchedule schedule, boolean established) {
        return new Individual(schedule, established, Integer.MAX_VALUE, 0, 1, null, NO_ID, NO_ID);
    }

    static Individual of(Incumbent complete) {
        return of(complete.routes(), true).withSimulated(complete);
    }

    /** It has no steps yet. Its first local search constructs it. */
    static Individual immigrant(SearchSpace space) {
        return of(PartialSchedule.empty(space, 0), false);
    }

    boolean isImmigrant() {
        return schedule.baseSteps() == 0;
    }

    Individual withSchedule(PartialSchedule other) {
        return new Individual(other, established, minDistance, stale, stride, simulated, id, parent);
    }

    Individual withSimulated(@Nullable Incumbent other) {
        return new Individual(schedule, established, minDistance, stale, stride, other, id, parent);
    }

    /** This individual as the outcome of a local search from another. */
    Individual continuing(Individual start, long newId) {
        return new Individual(schedule, established, minDistance, stale, stride, simulated, newId, start.id);
    }

    /** After a local search that completed nothing. */
    Individual stalledAt(PartialSchedule next) {
        boolean progress = next.distance() < minDistance || next.steps() != schedule.steps();
        return progress
                ? new Individual(next, established, next.distance(), 0, stride, null, id, parent)
                : new Individual(next, established, minDistance, stale + 1, 1, null, id, parent);
    }

    /** After a local search that completed a schedule, and went on with so many steps fewer. */
    Individual advancedTo(PartialSchedule next, int newStride) {
        return new Individual(next, true, next.distance(), 0, newStride, null, id, parent);
    }

    /** A whole individual is one gene, which costs Jenetics far less than a gene for each transfer. */
    Genotype<AnyGene<Individual>> genotype() {
        return Genotype.of(AnyChromosome.of(() -> this));
    }

    static Individual of(Phenotype<AnyGene<Individual>, Double> phenotype) {
        return phenotype.genotype().gene().allele();
    }
}
