package dev.lockstep.search.genetic;

import dev.lockstep.search.kernel.SearchSpace;
import io.jenetics.Alterer;
import io.jenetics.AltererResult;
import io.jenetics.AnyGene;
import io.jenetics.Phenotype;
import io.jenetics.util.MSeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;

/** Replaces some children by immigrants, which owe nothing to the population. */
record RandomImmigrants(double rate, SearchSpace space) implements Alterer<AnyGene<Individual>, Double> {
    @Override
    public AltererResult<AnyGene<Individual>, Double> alter(
            Seq<Phenotype<AnyGene<Individual>, Double>> children, long generation) {
        MSeq<Phenotype<AnyGene<Individual>, Double>> altered = MSeq.of(children);
        int immigrants = 0;
        for (int i = 0; i < altered.size(); i++) {
            if (RandomRegistry.random().nextDouble() < rate) {
                altered.set(i, Phenotype.of(Individual.immigrant(space).genotype(), generation));
                immigrants++;
            }
        }
        return new AltererResult<>(altered.toISeq(), immigrants);
    }
}
