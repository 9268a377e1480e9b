package dev.lockstep.search.genetic;

import io.jenetics.AnyGene;
import io.jenetics.Phenotype;
import io.jenetics.engine.Evaluator;
import io.jenetics.util.ISeq;
import io.jenetics.util.Seq;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Ranks the whole population anew, since fitness depends on the best schedule so far. A parent whose search a child has
 * continued ranks last from then on, so that it is not searched from the same point again and again.
 */
record PopulationEvaluator(Phase phase) implements Evaluator<AnyGene<Individual>, Double> {
    @Override
    public ISeq<Phenotype<AnyGene<Individual>, Double>> eval(Seq<Phenotype<AnyGene<Individual>, Double>> population) {
        Set<Long> continued = population.stream()
                .filter(Phenotype::nonEvaluated)
                .map(child -> Individual.of(child).parent())
                .collect(Collectors.toSet());
        return population.stream()
                .map(member -> {
                    boolean replaced = member.isEvaluated()
                            && (member.fitness().isInfinite()
                                    || continued.contains(Individual.of(member).id()));
                    return member.withFitness(
                            replaced ? Double.POSITIVE_INFINITY : phase.fitness(Individual.of(member)));
                })
                .collect(ISeq.toISeq());
    }
}
