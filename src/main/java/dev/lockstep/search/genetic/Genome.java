package dev.lockstep.search.genetic;

import io.jenetics.AnyChromosome;
import io.jenetics.AnyGene;
import io.jenetics.Genotype;
import io.jenetics.Phenotype;
import org.jspecify.annotations.Nullable;

/**
 * What Jenetics holds in its one gene: an individual, and the changes that the alterers have ordered for it. The
 * alterers only order, on the engine's thread; the evaluator carries the orders out in parallel.
 *
 * @param mate the draft's partner in a crossover, or null
 * @param newcomer whether to sow a new draft in its place
 */
record Genome(Individual individual, @Nullable Individual mate, boolean mutated, boolean newcomer) {
    static Genome of(Individual individual) {
        return new Genome(individual, null, false, false);
    }

    static Genome of(Phenotype<AnyGene<Genome>, Double> phenotype) {
        return phenotype.genotype().gene().allele();
    }

    /** Whether the child only carries this individual's local search on, and so takes its place. */
    boolean continues(Individual elder) {
        return mate == null && !mutated && !newcomer && individual.equals(elder);
    }

    Genotype<AnyGene<Genome>> genotype() {
        return Genotype.of(AnyChromosome.of(() -> this));
    }
}
