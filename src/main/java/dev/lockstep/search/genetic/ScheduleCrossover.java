package dev.lockstep.search.genetic;

import dev.lockstep.search.kernel.PartialSchedule;
import io.jenetics.AbstractAlterer;
import io.jenetics.AltererResult;
import io.jenetics.AnyGene;
import io.jenetics.Phenotype;
import io.jenetics.util.MSeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Gives a child a block of a mate's routes: a step of private chunks, or a subtree. Jenetics' {@code Crossover} pairs the
 * children of one generation, of which a run on one thread has only one, so the mate is drawn from the whole population.
 */
final class ScheduleCrossover extends AbstractAlterer<AnyGene<Individual>, Double> {
    private final VariationRate rate;
    private final ProblemOperators operators;
    private final Supplier<List<Individual>> population;

    ScheduleCrossover(VariationRate rate, ProblemOperators operators, Supplier<List<Individual>> population) {
        super(rate.max());
        this.rate = rate;
        this.operators = operators;
        this.population = population;
    }

    @Override
    public AltererResult<AnyGene<Individual>, Double> alter(
            Seq<Phenotype<AnyGene<Individual>, Double>> children, long generation) {
        SplittableRandom random = new SplittableRandom(RandomRegistry.random().nextLong());
        List<Individual> mates = population.get();
        MSeq<Phenotype<AnyGene<Individual>, Double>> altered = MSeq.of(children);
        int crossed = 0;
        for (int i = 0; i < altered.size(); i++) {
            Individual child = Individual.of(altered.get(i));
            if (random.nextDouble() < probability() * rate.share().applyAsDouble(child)) {
                PartialSchedule mate = mates.get(random.nextInt(mates.size())).schedule();
                Individual result = child.withSchedule(operators.cross(child.schedule(), mate, random));
                altered.set(i, Phenotype.of(result.genotype(), generation));
                crossed++;
            }
        }
        return new AltererResult<>(altered.toISeq(), crossed);
    }
}
