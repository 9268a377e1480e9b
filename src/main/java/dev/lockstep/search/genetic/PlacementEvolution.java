package dev.lockstep.search.genetic;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.genetic.GeneticAlgorithm.Allowance;
import dev.lockstep.search.genetic.GeneticAlgorithm.Parameters;
import dev.lockstep.search.kernel.Tuning;
import dev.lockstep.search.place.CongestionEstimate;
import dev.lockstep.search.place.RankTraffic;
import dev.lockstep.search.place.SwapAnnealer;
import io.jenetics.AltererResult;
import io.jenetics.EnumGene;
import io.jenetics.Genotype;
import io.jenetics.PartiallyMatchedCrossover;
import io.jenetics.PermutationChromosome;
import io.jenetics.Phenotype;
import io.jenetics.SwapMutator;
import io.jenetics.TournamentSelector;
import io.jenetics.TruncationSelector;
import io.jenetics.engine.Engine;
import io.jenetics.engine.EvolutionInterceptor;
import io.jenetics.engine.EvolutionResult;
import io.jenetics.engine.EvolutionStart;
import io.jenetics.engine.Limits;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Evolves placements of ranks on terminals, as Jenetics' permutations with its partially matched crossover and swap
 * mutation. Every child is annealed and keeps the result, and its fitness is the estimate of congestion.
 */
public final class PlacementEvolution {
    private static final Tuning.Placements PLACEMENTS = TUNING.placements();

    private final CongestionEstimate estimate;
    private final SwapAnnealer annealer;
    private final RunContext run;
    private final Parameters parameters;
    private final ISeq<Integer> terminals;
    private ISeq<Phenotype<EnumGene<Integer>, Double>> population;
    private long slice = PLACEMENTS.minSlice();

    /** The founders have their ranks in order. */
    public PlacementEvolution(Problem problem, Parameters parameters, RunContext run) {
        this.run = run;
        this.parameters = parameters;
        int[] inOrder = IntStream.range(0, problem.network().terminals()).toArray();
        terminals = Arrays.stream(inOrder).boxed().collect(ISeq.toISeq());
        RankTraffic traffic = new RankTraffic(problem.collective(), inOrder.length);
        estimate = new CongestionEstimate(problem, traffic);
        annealer = new SwapAnnealer(traffic, estimate, run::stopped);
        Phenotype<EnumGene<Integer>, Double> founder = rated(inOrder, 1);
        population = ISeq.of(() -> founder, parameters.population());
    }

    /** Goes on from the last population, and returns its placements that are possible, the fittest first. */
    public List<List<Integer>> evolve(Allowance allowance, SplittableRandom random) {
        Predicate<Object> inTime = allowance.timeLimit();
        if (!allowance.isSpent() && !run.stopped()) {
            RandomRegistry.with(
                    random.split(),
                    generator -> engine().stream(EvolutionStart.of(population, 1))
                            .limit(Limits.byFixedGeneration(allowance.generations() - 1))
                            .limit(inTime)
                            .limit(result -> !run.stopped())
                            .count());
        }
        return population.stream()
                .filter(member -> Double.isFinite(member.fitness()))
                .sorted(Comparator.comparing(Phenotype::fitness))
                .map(member -> Arrays.stream(placement(member)).boxed().toList())
                .distinct()
                .toList();
    }

    private Engine<EnumGene<Integer>, Double> engine() {
        return new Engine.Builder<EnumGene<Integer>, Double>(
                        this::improve, population.get(0).genotype())
                .minimizing()
                .populationSize(parameters.population())
                .offspringSize(parameters.offspring())
                .offspringSelector(new TournamentSelector<>(2))
                .survivorsSelector(new TruncationSelector<>())
                .alterers(
                        new PartiallyMatchedCrossover<>(
                                Objects.requireNonNullElse(parameters.crossoverRate(), PLACEMENTS.crossoverRate())),
                        new SwapMutator<>(
                                Objects.requireNonNullElse(parameters.mutationRate(), PLACEMENTS.mutationRate())),
                        (children, generation) -> new AltererResult<>(
                                children.map(child ->
                                                Phenotype.<EnumGene<Integer>, Double>of(child.genotype(), generation))
                                        .asISeq(),
                                0))
                .maximalPhenotypeAge(Long.MAX_VALUE)
                .interceptor(EvolutionInterceptor.ofAfter(this::report))
                .executor(Runnable::run)
                .build();
    }

    /** Anneals and rates the children on all threads. The anneals get longer as the run goes on. */
    private ISeq<Phenotype<EnumGene<Integer>, Double>> improve(Seq<Phenotype<EnumGene<Integer>, Double>> members) {
        List<Supplier<Phenotype<EnumGene<Integer>, Double>>> tasks = new ArrayList<>();
        long work = slice;
        for (Phenotype<EnumGene<Integer>, Double> member : members) {
            long seed = RandomRegistry.random().nextLong();
            tasks.add(
                    member.isEvaluated()
                            ? () -> member
                            : () -> {
                                int[] placement = placement(member);
                                annealer.anneal(placement, new SplittableRandom(seed), new Effort(work, run::stopped));
                                return rated(placement, member.generation());
                            });
        }
        return ISeq.of(run.runAll(tasks));
    }

    private EvolutionResult<EnumGene<Integer>, Double> report(EvolutionResult<EnumGene<Integer>, Double> result) {
        population = result.population();
        slice = Math.min(
                parameters.maxSlice(), slice + slice / TUNING.evolution().sliceGrowth());
        run.countGeneration(0);
        run.report(
                result.bestFitness(),
                population.stream()
                        .mapToDouble(Phenotype::fitness)
                        .filter(Double::isFinite)
                        .average()
                        .orElse(result.bestFitness()),
                (int) population.stream().map(Phenotype::genotype).distinct().count());
        return result;
    }

    private Phenotype<EnumGene<Integer>, Double> rated(int[] placement, long generation) {
        ISeq<EnumGene<Integer>> genes = Arrays.stream(placement)
                .mapToObj(terminal -> EnumGene.of(terminal, terminals))
                .collect(ISeq.toISeq());
        return Phenotype.of(
                Genotype.of(new PermutationChromosome<>(genes)),
                generation,
                estimate.of(placement, new Effort(Long.MAX_VALUE, run::stopped)));
    }

    private static int[] placement(Phenotype<EnumGene<Integer>, Double> member) {
        return member.genotype().chromosome().stream()
                .mapToInt(EnumGene::alleleIndex)
                .toArray();
    }
}
