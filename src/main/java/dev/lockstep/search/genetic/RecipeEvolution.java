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
import io.jenetics.engine.EvolutionStart;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Evolves the {@link Recipe}s of timetables, as a real-valued chromosome that list scheduling decodes on all threads.
 * The founders come from the constructions' ladders, which go from few chunks to many for as long as that pays.
 *
 * <p>Each construction has a population of its own, an <em>island</em>, since its genes mean little to another and it may
 * be a hundred times cheaper to decode. The islands take turns so that they get equal work, but less the further they
 * are behind.
 */
public final class RecipeEvolution {
    private static final Tuning.Recipes RECIPES = TUNING.recipes();

    private final ListConstructions constructions;
    private final TimedContext context;

    /** Those that are still being climbed. */
    private final List<Ladder> ladders;

    private int rung;

    /** What the dearest recipe of the next rung is expected to take. */
    private long nextWork;

    /** By construction. */
    private final Map<Integer, Island> islands = new TreeMap<>();

    private static final class Island {
        final List<Phenotype<DoubleGene, Double>> members = new ArrayList<>();
        long work;

        double fitness() {
            return members.stream().mapToDouble(Phenotype::fitness).min().orElseThrow();
        }
    }

    private static final class Ladder {
        final List<Recipe> rungs;
        double fitness = Double.POSITIVE_INFINITY;

        /** By how much the last rung was fitter than those before it, and how many in a row have gained too little. */
        double gain;

        int misses;

        Ladder(List<Recipe> rungs) {
            this.rungs = rungs;
        }
    }

    /** A timetable, unless its recipe failed, and the work that it took. */
    private record Decoded(Optional<Timetable> table, long work) {
        /** A recipe that fails is infinitely slow. */
        double fitness() {
            return table.map(RecipeEvolution::fitness).orElse(Double.POSITIVE_INFINITY);
        }
    }

    public RecipeEvolution(ListConstructions constructions, TimedContext context) {
        this.constructions = constructions;
        this.context = context;
        ladders = constructions.ladders().stream().map(Ladder::new).collect(Collectors.toCollection(ArrayList::new));
    }

    /** What a search minimises: the time, and a little more for each doubling of the transfers. */
    public static double fitness(long time, int transfers) {
        return time * (1 + RECIPES.sizePenalty() * Math.log(transfers + 1.0) / Math.log(2));
    }

    public static double fitness(Timetable table) {
        return fitness(table.time(), table.size());
    }

    /**
     * Tries the next rung of every ladder at once, while a recipe takes at most so much work. A later call goes on from there. A ladder is left after a rung that
     * gains too little to catch up with the best or, while its rungs are cheap, after two in a row.
     */
    public void climbLadders(long maxWork, BooleanSupplier hasBudget) {
        for (; nextWork <= maxWork && !ladders.isEmpty() && !context.isDone() && hasBudget.getAsBoolean(); rung++) {
            List<Recipe> recipes =
                    ladders.stream().map(ladder -> ladder.rungs.get(rung)).toList();
            List<Decoded> decoded = decode(recipes);
            nextWork = TUNING.lists().chunkGrowth()
                    * decoded.stream().mapToLong(Decoded::work).max().orElseThrow();
            double toBeat = (double) context.bestTime();
            for (int i = 0; i < ladders.size(); i++) {
                Ladder ladder = ladders.get(i);
                double fitness = decoded.get(i).fitness();
                island(recipes.get(i)).members.add(Phenotype.of(genotype(recipes.get(i)), 1, fitness));
                ladder.gain = fitness < ladder.fitness ? ladder.fitness - fitness : 0;
                ladder.fitness = Math.min(ladder.fitness, fitness);
                toBeat = rung == 0 ? toBeat : Math.min(toBeat, ladder.fitness - RECIPES.likelyGain() * ladder.gain);
            }
            for (int i = ladders.size() - 1; i >= 0; i--) {
                Ladder ladder = ladders.get(i);
                boolean pays = ladder.gain
                        > Math.max(
                                RECIPES.minLadderGain() * ladder.fitness,
                                (ladder.fitness - toBeat) / RECIPES.possibleGain());
                ladder.misses = pays ? 0 : ladder.misses + 1;
                if (rung + 1 == ladder.rungs.size()
                        || Double.isInfinite(decoded.get(i).fitness())
                        || ladder.misses > (decoded.get(i).work() < RECIPES.cheapRung() ? 1 : 0)) {
                    ladders.remove(i);
                }
            }
        }
    }

    public boolean hasRungsLeft() {
        return !ladders.isEmpty();
    }

    /** The baseline without a population: from now on only the fittest recipe is mutated. */
    public void keepOnlyTheFittest() {
        islands.values().stream()
                .min(Comparator.comparingDouble(Island::fitness))
                .ifPresent(fittest -> islands.values().retainAll(List.of(fittest)));
    }

    /** Evolves from the rungs and the generations that have been tried. */
    public void evolve(Parameters parameters, Allowance allowance, SplittableRandom random) {
        Predicate<Object> inTime = allowance.timeLimit();
        Engine<DoubleGene, Double> engine = engine(parameters);
        for (long generation = 0;
                generation < allowance.generations()
                        && !allowance.isSpent()
                        && inTime.test(this)
                        && !islands.isEmpty()
                        && !context.isDone()
                        && !context.run().stopped();
                generation++) {
            Island island = Collections.min(
                    islands.values(),
                    Comparator.comparingDouble(
                            one -> one.work * Math.pow(one.fitness() / context.bestTime(), RECIPES.islandPressure())));
            List<Phenotype<DoubleGene, Double>> fittest = island.members.stream()
                    .sorted(Comparator.comparing(Phenotype::fitness))
                    .toList();
            ISeq<Phenotype<DoubleGene, Double>> start = IntStream.range(0, parameters.population())
                    .mapToObj(i -> fittest.get(i % fittest.size()))
                    .collect(ISeq.toISeq());
            ISeq<Phenotype<DoubleGene, Double>> next = RandomRegistry.with(
                            random.split(), generator -> engine.evolve(EvolutionStart.of(start, 1)))
                    .population();
            island.members.clear();
            next.forEach(island.members::add);
            report(island.members);
        }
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
                .executor(Runnable::run)
                .build();
    }

    private ISeq<Phenotype<DoubleGene, Double>> evaluate(Seq<Phenotype<DoubleGene, Double>> population) {
        List<Recipe> recipes = population.stream()
                .filter(Phenotype::nonEvaluated)
                .map(RecipeEvolution::recipe)
                .toList();
        Iterator<Decoded> decoded = decode(recipes).iterator();
        return population
                .map(member -> member.isEvaluated()
                        ? member
                        : member.withFitness(decoded.next().fitness()))
                .asISeq();
    }

    private List<Decoded> decode(List<Recipe> recipes) {
        double worthJustifying = context.bestTime() * (1 + RECIPES.closeEnough());
        List<Decoded> decoded = context.run()
                .runAll(recipes.stream()
                        .<Supplier<Decoded>>map(recipe -> () -> decode(recipe, worthJustifying))
                        .toList());
        for (int i = 0; i < recipes.size(); i++) {
            island(recipes.get(i)).work += decoded.get(i).work();
            decoded.get(i).table().ifPresent(context::offer);
        }
        context.run().countWork(decoded.stream().mapToLong(Decoded::work).sum());
        return decoded;
    }

    private Decoded decode(Recipe recipe, double worthJustifying) {
        Effort effort = context.effort();
        long allowed = effort.left();
        Optional<Timetable> built = constructions
                .build(recipe, effort)
                .map(table -> table.time() <= worthJustifying ? SerialScheduler.justified(table, effort) : table);
        return new Decoded(built, allowed - effort.left());
    }

    private Island island(Recipe recipe) {
        return islands.computeIfAbsent(constructions.construction(recipe), unused -> new Island());
    }

    private void report(List<Phenotype<DoubleGene, Double>> members) {
        double best = (double) context.bestTime();
        double mean = members.stream()
                .mapToDouble(Phenotype::fitness)
                .filter(Double::isFinite)
                .average()
                .orElse(best);
        context.run().countGeneration(0);
        context.run().report(best, Math.max(best, mean), (int)
                members.stream().map(RecipeEvolution::recipe).distinct().count());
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
