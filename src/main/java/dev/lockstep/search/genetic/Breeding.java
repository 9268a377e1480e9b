package dev.lockstep.search.genetic;

import io.jenetics.Alterer;
import io.jenetics.AltererResult;
import io.jenetics.AnyGene;
import io.jenetics.Phenotype;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * Orders each selected parent's changes. A line that is still improving is mostly left to its local search; the staler
 * it is, the likelier a crossover or a mutation.
 *
 * @param mutation the odds of a mutation in a line that has long been stale
 * @param mates draws a partner for a crossover
 * @param newcomers the odds that a newcomer takes the child's place
 */
record Breeding(Policy policy, double mutation, Supplier<Individual> mates, DoubleSupplier newcomers)
        implements Alterer<AnyGene<Genome>, Double> {
    private static final double CROSSOVER = 0.3;

    @Override
    public AltererResult<AnyGene<Genome>, Double> alter(
            Seq<Phenotype<AnyGene<Genome>, Double>> parents, long generation) {
        ISeq<Phenotype<AnyGene<Genome>, Double>> children = parents.stream()
                .map(parent -> Phenotype.<AnyGene<Genome>, Double>of(
                        orders(Genome.of(parent).individual()).genotype(), generation))
                .collect(ISeq.toISeq());
        return new AltererResult<>(children, children.size());
    }

    private Genome orders(Individual parent) {
        RandomGenerator random = RandomRegistry.random();
        double unrest = parent.unrest();
        boolean crossed = policy.crossover() && random.nextDouble() < CROSSOVER * unrest;
        boolean mutated = random.nextDouble() < mutation * unrest;
        return new Genome(parent, crossed ? mates.get() : null, mutated, random.nextDouble() < newcomers.getAsDouble());
    }
}
