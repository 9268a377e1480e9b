package dev.lockstep.search.genetic;

import io.jenetics.AnyGene;
import io.jenetics.Optimize;
import io.jenetics.Phenotype;
import io.jenetics.Selector;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;

/**
 * Selects the established individuals and the others apart. A small quotient is always few demands from complete, and would
 * otherwise crowd out a large schedule that is making steady progress.
 *
 * @param immigrantShare the expected share of the places that go to those not yet established
 */
record NichingSelector(Selector<AnyGene<Individual>, Double> within, double immigrantShare)
        implements Selector<AnyGene<Individual>, Double> {
    @Override
    public ISeq<Phenotype<AnyGene<Individual>, Double>> select(
            Seq<Phenotype<AnyGene<Individual>, Double>> population, int count, Optimize optimize) {
        ISeq<Phenotype<AnyGene<Individual>, Double>> established = niche(population, true);
        ISeq<Phenotype<AnyGene<Individual>, Double>> immigrants = niche(population, false);
        if (established.isEmpty() || immigrants.isEmpty()) {
            return within.select(population, count, optimize);
        }
        int places = (int) (count * immigrantShare + RandomRegistry.random().nextDouble());
        return within.select(established, count - places, optimize).append(within.select(immigrants, places, optimize));
    }

    private static ISeq<Phenotype<AnyGene<Individual>, Double>> niche(
            Seq<Phenotype<AnyGene<Individual>, Double>> population, boolean established) {
        return population.stream()
                .filter(member -> Individual.of(member).established() == established)
                .collect(ISeq.toISeq());
    }
}
