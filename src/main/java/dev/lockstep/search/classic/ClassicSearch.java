package dev.lockstep.search.classic;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import io.jenetics.Chromosome;
import io.jenetics.EliteSelector;
import io.jenetics.Genotype;
import io.jenetics.LongChromosome;
import io.jenetics.LongGene;
import io.jenetics.MultiPointCrossover;
import io.jenetics.Mutator;
import io.jenetics.MutatorResult;
import io.jenetics.TournamentSelector;
import io.jenetics.engine.Engine;
import io.jenetics.engine.EvolutionResult;
import io.jenetics.engine.EvolutionStart;
import io.jenetics.util.RandomRegistry;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * A textbook genetic algorithm, as a baseline: a gene for each transfer, conflicts as fitness, tournaments with an
 * elite, two-point crossover and one mutation in each child on average. The length is fixed and there is no local
 * search. It runs on the calling thread.
 */
public final class ClassicSearch {
    private static final int POPULATION = 100;
    private static final int TOURNAMENT = 3;
    private static final double CROSSOVER_RATE = 0.3;
    private static final int MAX_TRANSFERS = 70_000;
    private static final int UNITS_PER_GENE = 130;

    private ClassicSearch() {}

    /** Refuses a problem that the encoding cannot express, or whose population would not fit in memory. */
    public static void requireSupported(Problem problem) {
        require(
                problem.model().switching() == Switching.WORMHOLE,
                "--switching " + Names.of(problem.model().switching()));
        require(problem.model().sync() == Sync.BARRIER, "--sync none");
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

    /** A schedule of at most so many steps, if one evolves before the effort is spent. The problem must be solvable. */
    public static Optional<Schedule> solve(Problem problem, int steps, long seed, Effort effort) {
        requireSupported(problem);
        Encoding encoding = new Encoding(problem, Math.max(0, steps));
        if (encoding.genes() == 0) {
            return Optional.of(new Schedule(problem, List.of()));
        }
        if (steps < 1) {
            return Optional.empty();
        }
        return RandomRegistry.with(new SplittableRandom(seed), random -> evolve(encoding, effort));
    }

    private static Optional<Schedule> evolve(Encoding encoding, Effort effort) {
        Engine<LongGene, Integer> engine = Engine.builder(
                        (Genotype<LongGene> genotype) -> fitness(genotype, encoding, effort),
                        LongChromosome.of(0, Encoding.ALLELES, encoding.genes()))
                .minimizing()
                .populationSize(POPULATION)
                .survivorsSelector(new EliteSelector<>(1, new TournamentSelector<LongGene, Integer>(TOURNAMENT)))
                .offspringSelector(new TournamentSelector<>(TOURNAMENT))
                .alterers(new MultiPointCrossover<>(CROSSOVER_RATE, 2), new OneGeneMutator())
                .maximalPhenotypeAge(Long.MAX_VALUE)
                .executor(Runnable::run)
                .build();
        EvolutionStart<LongGene, Integer> start = EvolutionStart.empty();
        while (!effort.exhausted()) {
            EvolutionResult<LongGene, Integer> result = engine.evolve(start);
            if (result.bestFitness() == 0) {
                return Optional.of(
                        encoding.schedule(alleles(result.bestPhenotype().genotype())));
            }
            start = result.next();
        }
        return Optional.empty();
    }

    /** A generation of a large problem takes seconds, so what is left of one is not judged once the effort is spent. */
    private static int fitness(Genotype<LongGene> genotype, Encoding encoding, Effort effort) {
        if (effort.exhausted()) {
            return Integer.MAX_VALUE;
        }
        effort.spend((long) UNITS_PER_GENE * encoding.genes());
        return encoding.conflicts(alleles(genotype));
    }

    private static long[] alleles(Genotype<LongGene> genotype) {
        return genotype.chromosome().as(LongChromosome.class).toArray();
    }

    /** Redraws each of n genes with probability 1/n. The stock rate would change few children, and those a lot. */
    private static final class OneGeneMutator extends Mutator<LongGene, Integer> {
        OneGeneMutator() {
            super(1);
        }

        @Override
        protected MutatorResult<Chromosome<LongGene>> mutate(
                Chromosome<LongGene> chromosome, double probability, RandomGenerator random) {
            return super.mutate(chromosome, 1.0 / chromosome.length(), random);
        }
    }
}
