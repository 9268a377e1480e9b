package dev.lockstep.search.genetic;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.search.list.Gene;
import io.jenetics.Chromosome;
import io.jenetics.DoubleGene;
import io.jenetics.Mutator;
import io.jenetics.MutatorResult;
import io.jenetics.util.MSeq;
import java.util.random.RandomGenerator;

/**
 * Gives a child another seed, and moves a few of its genes by a Gaussian step. Jenetics' {@code GaussianMutator} changes
 * few children and half their genes, whereas a recipe is dear to decode and gains most from small steps.
 */
final class RecipeMutator extends Mutator<DoubleGene, Double> {
    private final double childRate;

    RecipeMutator(double childRate) {
        super(1);
        this.childRate = childRate;
    }

    @Override
    protected MutatorResult<Chromosome<DoubleGene>> mutate(
            Chromosome<DoubleGene> chromosome, double unused, RandomGenerator random) {
        if (random.nextDouble() >= childRate) {
            return new MutatorResult<>(chromosome, 0);
        }
        MSeq<DoubleGene> genes = MSeq.of(chromosome);
        int changed = 0;
        for (int i = 0; i < genes.size(); i++) {
            if (i == Gene.SEED.locus()
                    || (i != Gene.CONSTRUCTION.locus()
                            && random.nextDouble() < TUNING.recipes().geneRate())) {
                double moved =
                        Math.abs(genes.get(i).doubleValue() + TUNING.recipes().deviation() * random.nextGaussian());
                genes.set(i, genes.get(i).newInstance(Math.min(Math.nextDown(1.0), moved)));
                changed++;
            }
        }
        return new MutatorResult<>(chromosome.newInstance(genes.toISeq()), changed);
    }
}
