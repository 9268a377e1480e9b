package dev.lockstep.search.genetic;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.search.kernel.SearchSpace;
import io.jenetics.AnyGene;
import io.jenetics.EliteSelector;
import io.jenetics.Phenotype;
import io.jenetics.Selector;
import io.jenetics.TournamentSelector;
import io.jenetics.TruncationSelector;
import io.jenetics.engine.Engine;
import io.jenetics.engine.EvolutionInterceptor;
import io.jenetics.engine.EvolutionResult;
import io.jenetics.engine.EvolutionStart;
import io.jenetics.engine.Limits;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The memetic algorithm as a Jenetics engine. Selection, crossover and mutation run on the caller's thread, and the local
 * search of the children on all threads.
 */
public final class GeneticAlgorithm {
    private final ProblemOperators operators;
    private final SearchContext context;
    private final Parameters parameters;
    private final SplittableRandom random;
    private List<Individual> population = List.of();

    /**
     * The settings of the engine.
     *
     * @param offspring the children of a generation; a reproducible run must not take it from the threads
     * @param crossoverRate null for a rate that rises as a child stagnates
     * @param mutationRate likewise
     * @param maxSlice the most work of a child's local search, its setup aside
     */
    public record Parameters(
            int population,
            int offspring,
            @Nullable Double crossoverRate,
            @Nullable Double mutationRate,
            long maxSlice) {
        /** The same children, all mutants of one parent. */
        public Parameters withoutPopulation() {
            return new Parameters(offspring + 1, offspring, 0.0, 1.0, maxSlice);
        }
    }

    /** What a phase may use: so many generations, and so much time on a clock. */
    public record Allowance(long generations, Duration time, InstantSource clock) {
        boolean isSpent() {
            return generations <= 0 || time.isZero();
        }

        /** Jenetics counts the time from the first test, so that is made now. */
        Predicate<Object> timeLimit() {
            Predicate<Object> limit = Limits.byExecutionTime(time, clock);
            boolean unused = limit.test(this);
            return limit;
        }
    }

    public GeneticAlgorithm(
            ProblemOperators operators, SearchContext context, Parameters parameters, SplittableRandom random) {
        this.operators = operators;
        this.context = context;
        this.parameters = parameters;
        this.random = random;
    }

    /** Evolves towards the context's goal. */
    public void minimiseSteps(Allowance allowance) {
        evolve(new StepPhase(operators, context), allowance);
    }

    /** Evolves schedules of the best length towards fewer simulated cycles. */
    public void minimiseCycles(Allowance allowance) {
        evolve(new CyclePhase(operators, context), allowance);
    }

    /** The baseline without a population: so many local searches run side by side, with no selection or variation. */
    public void searchLocally(int searches, Allowance allowance) {
        Phase phase = new StepPhase(operators, context);
        LocalSearchAlterer localSearch = new LocalSearchAlterer(phase, context, parameters.maxSlice());
        Predicate<Object> inTime = allowance.timeLimit();
        List<Individual> lines = Collections.nCopies(searches, Individual.of(context.best()));
        for (long i = 0; i < allowance.generations() && inTime.test(lines) && isUnfinished(phase); i++) {
            lines = localSearch.improveAll(lines, random).stream()
                    .map(line -> line.advancedTo(line.schedule(), line.stride()))
                    .toList();
        }
    }

    private void evolve(Phase phase, Allowance allowance) {
        Predicate<Object> inTime = allowance.timeLimit();
        if (allowance.isSpent() || !isUnfinished(phase)) {
            return;
        }
        Individual founder = Individual.of(context.best());
        population = List.of(founder);
        ISeq<Phenotype<AnyGene<Individual>, Double>> founders =
                ISeq.of(() -> Phenotype.of(founder.genotype(), 1, phase.fitness(founder)), parameters.population());
        // A limit is asked after each generation whether there is to be another.
        RandomRegistry.with(
                random.split(),
                generator -> engine(phase).stream(EvolutionStart.of(founders, 1))
                        .limit(Limits.byFixedGeneration(allowance.generations() - 1))
                        .limit(inTime)
                        .limit(result -> isUnfinished(phase))
                        .count());
    }

    private boolean isUnfinished(Phase phase) {
        return !phase.isDone() && !context.run().stopped();
    }

    private Engine<AnyGene<Individual>, Double> engine(Phase phase) {
        SearchSpace space = operators.heuristics().space();
        LocalSearchAlterer localSearch = new LocalSearchAlterer(phase, context, parameters.maxSlice());
        double immigrantRate = phase.immigrantRate();
        Selector<AnyGene<Individual>, Double> tournament =
                new TournamentSelector<>(TUNING.evolution().tournament());
        return new Engine.Builder<>(
                        new PopulationEvaluator(phase),
                        () -> Individual.immigrant(space).genotype())
                .minimizing()
                .populationSize(parameters.population())
                .offspringSize(parameters.offspring())
                .offspringSelector(new NichingSelector(new EliteSelector<>(1, tournament), immigrantRate * 0.75))
                .survivorsSelector(new NichingSelector(new TruncationSelector<>(), 0.5))
                .alterers(
                        new ScheduleCrossover(
                                VariationRate.of(
                                        parameters.crossoverRate(),
                                        TUNING.evolution().maxCrossoverRate(),
                                        phase),
                                operators,
                                () -> population),
                        new ScheduleMutator(VariationRate.of(parameters.mutationRate(), 1, phase), phase),
                        new RandomImmigrants(immigrantRate, space),
                        localSearch)
                .maximalPhenotypeAge(Long.MAX_VALUE)
                .interceptor(EvolutionInterceptor.ofAfter(result -> report(result, phase)))
                .executor(Runnable::run)
                .build();
    }

    private EvolutionResult<AnyGene<Individual>, Double> report(
            EvolutionResult<AnyGene<Individual>, Double> result, Phase phase) {
        population = result.population().stream().map(Individual::of).toList();
        context.run()
                .report(
                        phase.cost(Individual.of(context.best())),
                        population.stream().mapToDouble(phase::cost).average().orElseThrow(),
                        (int) population.stream()
                                .mapToLong(member -> member.schedule().routes().fingerprint())
                                .distinct()
                                .count());
        return result;
    }
}
