package dev.lockstep.search.genetic;

import io.jenetics.AnyGene;
import io.jenetics.Mutator;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Makes one random change to a child, of the kind that the phase calls for. */
final class ScheduleMutator extends Mutator<AnyGene<Individual>, Double> {
    private final VariationRate rate;
    private final Phase phase;

    ScheduleMutator(VariationRate rate, Phase phase) {
        super(rate.max());
        this.rate = rate;
        this.phase = phase;
    }

    @Override
    protected AnyGene<Individual> mutate(AnyGene<Individual> gene, RandomGenerator random) {
        return random.nextDouble() < rate.share().applyAsDouble(gene.allele())
                ? gene.newInstance(phase.mutate(gene.allele(), new SplittableRandom(random.nextLong())))
                : gene;
    }
}
