package dev.lockstep.search.genetic;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.genetic.GeneticAlgorithm.Allowance;
import dev.lockstep.search.genetic.GeneticAlgorithm.Parameters;
import dev.lockstep.search.kernel.Tuning;
import dev.lockstep.search.list.ListConstructions;
import dev.lockstep.search.list.Recipe;
import dev.lockstep.search.list.SerialScheduler;
import dev.lockstep.search.list.Timetable;
import io.jenetics.DoubleChromosome;
import io.jenetics.DoubleGene;
import io.jenetics.Genotype;
import io.jenetics.Phenotype;
import io.jenetics.TournamentSelector;
import io.jenetics.TruncationSelector;
import io.jenetics.UniformCrossover;
import io.jenetics.engine.Engine;
import io.jenetics.engine.EvolutionInterceptor;
import io.jenetics.engine.EvolutionResult;
import io.jenetics.engine.EvolutionStart;
import io.jenetics.engine.Limits;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Evolves the {@link Recipe}s of timed schedules, as a real-valued chromosome that list scheduling decodes on all threads.
 * The founders come from the constructions' ladders, which go from few chunks to many for as long as that pays.
 */
public final class RecipeEvolution {
    private static final Tuning.Recipes RECIPES = TUNING.recipes();

    private final ListConstructions constructions;
    private final TimedContext context;
    private final List<Phenotype<DoubleGene, Double>> founders = new ArrayList<>();

    public RecipeEvolution(ListConstructions constructions, TimedContext context) {
        this.constructions = constructions;
        this.context = context;
    }

    /** What a search minimises: the time, and a little more for each doubling of the transfers. */
    public static double fitness(long time, int transfers) {
        return time * (1 + RECIPES.sizePenalty() * Math.log(transfers + 1.0) / Math.log(2));
    }

    public static double fitness(Timetable table) {
        return fitness(table.time(), table.size());
    }

    /** Tries the next rung of every ladder at once. A ladder is left after a rung that fails or gains too little. */
    public void climbLadders(BooleanSupplier hasBudget) {
        List<List<Recipe>> ladders = new ArrayList<>(constructions.ladders());
        List<Double> before = new ArrayList<>(Collections.nCopies(ladders.size(), Double.MAX_VALUE));
        for (int rung = 0; !ladders.isEmpty() && !context.isDone() && hasBudget.getAsBoolean(); rung++) {
            int next = rung;
            List<Recipe> recipes =
                    ladders.stream().map(ladder -> ladder.get(next)).toList();
            List<Double> fitnesses = decode(recipes);
            for (int i = ladders.size() - 1; i >= 0; i--) {
                founders.add(Phenotype.of(genotype(recipes.get(i)), 1, fitnesses.get(i)));
                if (rung + 1 == ladders.get(i).size()
                        || fitnesses.get(i) >= before.set(i, fitnesses.get(i)) * (1 - RECIPES.minLadderGain())) {
                    ladders.remove(i);
                    before.remove(i);
                }
            }
        }
    }

    /** Evolves from the rungs that have been tried.  */
    public void evolve(Parameters parameters, Allowance allowance, SplittableRandom random) {
        Predicate<Object> inTime = allowance.timeLimit();
        if (allowance.isSpent()
                || founders.isEmpty()
                || context.isDone()
                || context.run().stopped()) {
            return;
        }
        founders.sort(Comparator.comparing(Phenotype::fitness));
        ISeq<Phenotype<DoubleGene, Double>> start = IntStream.range(0, parameters.population())
                .mapToObj(i -> founders.get(i % founders.size()))
                .collect(ISeq.toISeq());
        RandomRegistry.with(
                random.split(),
                generator -> engine(parameters).stream(EvolutionStart.of(start, 1))
                        .limit(Limits.byFixedGeneration(allowance.generations() - 1))
                        .limit(inTime)
                        .limit(result -> !context.isDone() && !context.run().stopped())
                        .count());
    }

    private Engine<DoubleGene, Double> engine(Parameters parameters) {
        return new Engine.Builder<>(this::evaluate, genotype(Recipe.FIRST))
                .minimizing()
                .populationSize(parameters.population())
                .offspringSize(parameters.offspring())
                .offspringSelector(new TournamentSelector<>(TUNING.evolution().tournament()))
                .survivorsSelector(new TruncationSelector<>())
                .alterers(
                        new UniformCrossover<>(
                                Objects.requireNonNullElse(parameters.crossoverRate(), RECIPES.crossoverRate()), 0.5),
                        new RecipeMutator(Objects.requireNonNullElse(parameters.mutationRate(), 1.0)))
                .maximalPhenotypeAge(Long.MAX_VALUE)
                .interceptor(EvolutionInterceptor.ofAfter(this::report))
                .executor(Runnable::run)
                .build();
    }

    private ISeq<Phenotype<DoubleGene, Double>> evaluate(Seq<Phenotype<DoubleGene, Double>> population) {
        List<Recipe> recipes = population.stream()
                .filter(Phenotype::nonEvaluated)
                .map(RecipeEvolution::recipe)
                .toList();
        Iterator<Double> fitnesses = (recipes.isEmpty() ? List.<Double>of() : decode(recipes)).iterator();
        return population
                .map(member -> member.isEvaluated() ? member : member.withFitness(fitnesses.next()))
                .asISeq();
    }

    /** A recipe that fails is infinitely slow. */
    private List<Double> decode(List<Recipe> recipes) {
        double worthJustifying = context.bestTime() * (1 + RECIPES.closeEnough());
        LongAdder work = new LongAdder();
        List<Supplier<Optional<Timetable>>> tasks = new ArrayList<>();
        for (Recipe recipe : recipes) {
            tasks.add(() -> {
                Effort effort = context.effort();
                long allowed = effort.left();

                Optional<Timetable> built = constructions
                        .build(recipe, effort)
                        .map(table ->
                                table.time() <= worthJustifying ? SerialScheduler.justified(table, effort) : table);
                work.add(allowed - effort.left());
                return built;
            });
        }
        List<Optional<Timetable>> tables = context.run().runAll(tasks);
        tables.forEach(table -> table.ifPresent(context::offer));
        context.run().countWork(work.sum());
        return tables.stream()
                .map(table -> table.map(RecipeEvolution::fitness).orElse(Double.POSITIVE_INFINITY))
                .toList();
    }

    private EvolutionResult<DoubleGene, Double> report(EvolutionResult<DoubleGene, Double> result) {
        List<Double> fitnesses = result.population().stream()
                .map(Phenotype::fitness)
                .filter(Double::isFinite)
                .toList();
        double best = (double) context.bestTime();
        context.run().countGeneration(0);
        context.run()
                .report(
                        best,
                        Math.max(
                                best,
                                fitnesses.stream()
                                        .mapToDouble(fitness -> fitness)
                                        .average()
                                        .orElse(best)),
                        (int) result.population().stream()
                                .map(RecipeEvolution::recipe)
                                .distinct()
                                .count());
        return result;
    }

    private static Genotype<DoubleGene> genotype(Recipe recipe) {
        return Genotype.of(DoubleChromosome.of(recipe.alleles().stream()
                .map(allele -> DoubleGene.of(Math.min(Math.nextDown(1.0), allele), 0, 1))
                .toList()));
    }

    private static Recipe recipe(Phenotype<DoubleGene, Double> member) {
        return new Recipe(
                member.genotype().chromosome().stream().map(DoubleGene::allele).toList());
    }
}
