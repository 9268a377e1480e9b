package dev.lockstep.search.classic;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.kernel.Timing;
import io.jenetics.Chromosome;
import io.jenetics.EliteSelector;
import io.jenetics.Genotype;
import io.jenetics.LongChromosome;
import io.jenetics.LongGene;
import io.jenetics.MultiPointCrossover;
import io.jenetics.Mutator;
import io.jenetics.MutatorResult;
import io.jenetics.Phenotype;
import io.jenetics.Selector;
import io.jenetics.TournamentSelector;
import io.jenetics.engine.Engine;
import io.jenetics.engine.EvolutionResult;
import io.jenetics.engine.EvolutionStart;
import io.jenetics.util.RandomRegistry;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A textbook genetic algorithm, as a baseline: a gene for each transfer, conflicts as fitness, tournaments with an
 * elite, two-point crossover and mutation of single genes. The length is fixed and there is no local
 * search. It runs on the calling thread.
 */
public final class ClassicSearch {
    private static final int MAX_TRANSFERS = 70_000;
    private static final int UNITS_PER_GENE = 130;

    private final Problem problem;
    private final int population;
    private final double crossoverRate;
    private final double mutationRate;

    /**
     * The outcome of one run at a fixed length.
     *
     * @param meanConflicts in the last generation
     * @param distinct its different genotypes
     */
    public record Attempt(Optional<Schedule> schedule, double meanConflicts, int distinct) {}

    /** The problem must be solvable and supported. A setting that is null gets its usual value. */
    public ClassicSearch(
            Problem problem,
            @Nullable Integer population,
            @Nullable Double crossoverRate,
            @Nullable Double mutationRate) {
        this.problem = problem;
        this.population =
                Objects.requireNonNullElse(population, TUNING.classic().population());
        this.crossoverRate =
                Objects.requireNonNullElse(crossoverRate, TUNING.classic().crossoverRate());
        this.mutationRate = Objects.requireNonNullElse(mutationRate, 1.0);
    }

    /** Refuses a problem that the encoding cannot express, or whose population would not fit in memory. */
    public static void requireSupported(Problem problem) {
        Timing timing = Timing.of(problem);
        require(timing.crossesInOneStep(), timing.option());
        require(!problem.collective().isCombined(), problem.collective().toString());
        require(
                problem.model().sync() == Sync.BARRIER,
                "--sync " + Names.of(problem.model().sync()));
        require(
                problem.collective().payload() != Payload.SUM,
                problem.collective().toString());
        long[] transfers = {0};
        problem.collective().forEachPair((sender, receiver, pieces) -> transfers[0] += pieces);
        require(transfers[0] <= MAX_TRANSFERS, String.format(Locale.ROOT, "more than %,d transfers", MAX_TRANSFERS));
    }

    private static void require(boolean covered, String what) {
        if (!covered) {
            throw new InputException("--method classic does not cover " + what + ": use another method");
        }
    }

    /** Evolves a schedule of at most so many steps, until one is found or the effort is spent. */
    public Attempt solve(int steps, long seed, Effort effort) {
        DeliveryCodec codec = new DeliveryCodec(problem, steps);
        if (codec.genes() == 0 || steps < 1) {
            return new Attempt(
                    codec.genes() == 0 ? Optional.of(new Schedule(problem, List.of())) : Optional.empty(), 0, 0);
        }
        return RandomRegistry.with(new SplittableRandom(seed), random -> evolve(codec, effort));
    }

    private Attempt evolve(DeliveryCodec codec, Effort effort) {
        Selector<LongGene, Integer> tournament =
                new TournamentSelector<>(TUNING.classic().tournament());
        Engine<LongGene, Integer> engine = Engine.builder(
                        (Genotype<LongGene> genotype) -> fitness(genotype, codec, effort),
                        LongChromosome.of(0, DeliveryCodec.ALLELES, codec.genes()))
                .minimizing()
                .populationSize(population)
                .survivorsSelector(new EliteSelector<>(1, tournament))
                .offspringSelector(tournament)
                .alterers(new MultiPointCrossover<>(crossoverRate, 2), new OneGeneMutator(mutationRate))
                .maximalPhenotypeAge(Long.MAX_VALUE)
                .executor(Runnable::run)
                .build();
        EvolutionResult<LongGene, Integer> result = engine.evolve(EvolutionStart.empty());
        while (result.bestFitness() > 0 && !effort.exhausted()) {
            result = engine.evolve(result.next());
        }
        return new Attempt(
                Optional.of(result.bestPhenotype())
                        .filter(best -> best.fitness() == 0)
                        .map(best -> codec.schedule(alleles(best.genotype()))),
                result.population().stream()
                        .mapToInt(Phenotype::fitness)
                        .filter(conflicts -> conflicts < Integer.MAX_VALUE)
                        .average()
                        .orElse(0),
                (int) result.genotypes().stream().distinct().count());
    }

    /** A generation of a large problem takes seconds, so what is left of one is not judged once the effort is spent. */
    private static int fitness(Genotype<LongGene> genotype, DeliveryCodec codec, Effort effort) {
        if (effort.exhausted()) {
            return Integer.MAX_VALUE;
        }
        effort.spend((long) UNITS_PER_GENE * codec.genes());
        return codec.conflicts(alleles(genotype));
    }

    private static long[] alleles(Genotype<LongGene> genotype) {
        return genotype.chromosome().as(LongChromosome.class).toArray();
    }

    /** Redraws one gene of a child on average. The stock mutator would change few children, and those a lot. */
    private static final class OneGeneMutator extends Mutator<LongGene, Integer> {
        OneGeneMutator(double probability) {
            super(probability);
        }

        /** Jenetics takes the cube root of the rate for the child, the chromosome and the gene; this is the third draw. */
        @Override
        protected MutatorResult<Chromosome<LongGene>> mutate(
                Chromosome<LongGene> chromosome, double probability, RandomGenerator random) {
            return super.mutate(chromosome, probability / chromosome.length(), random);
        }
    }
}
