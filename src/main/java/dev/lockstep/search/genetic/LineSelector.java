package dev.lockstep.search.genetic;

import io.jenetics.AnyGene;
import io.jenetics.Optimize;
import io.jenetics.Phenotype;
import io.jenetics.Selector;
import io.jenetics.util.ISeq;
import io.jenetics.util.Seq;
import java.util.function.IntUnaryOperator;

/**
 * Selects proven lines and newcomers' lines apart. A small quotient is always few demands from complete, and would
 * otherwise crowd out a large draft that is making steady progress.
 *
 * @param unproven how many of a number of places go to newcomers' lines
 */
record LineSelector(Selector<AnyGene<Genome>, Double> within, IntUnaryOperator unproven)
        implements Selector<AnyGene<Genome>, Double> {
    @Override
    public ISeq<Phenotype<AnyGene<Genome>, Double>> select(
            Seq<Phenotype<AnyGene<Genome>, Double>> population, int count, Optimize optimize) {
        ISeq<Phenotype<AnyGene<Genome>, Double>> tried = lines(population, true);
        ISeq<Phenotype<AnyGene<Genome>, Double>> untried = lines(population, false);
        if (tried.isEmpty() || untried.isEmpty()) {
            return within.select(population, count, optimize);
        }
        int places = unproven.applyAsInt(count);
        return within.select(tried, count - places, optimize).append(within.select(untried, places, optimize));
    }

    private static ISeq<Phenotype<AnyGene<Genome>, Double>> lines(
            Seq<Phenotype<AnyGene<Genome>, Double>> population, boolean proven) {
        return population.stream()
                .filter(member -> Genome.of(member).individual().proven() == proven)
                .collect(ISeq.toISeq());
    }
}
