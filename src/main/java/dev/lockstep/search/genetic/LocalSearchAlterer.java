package dev.lockstep.search.genetic;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.EjectionSearch;
import io.jenetics.Alterer;
import io.jenetics.AltererResult;
import io.jenetics.AnyGene;
import io.jenetics.Phenotype;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * Gives every child a <em>slice</em> of local search, on all threads, and the child keeps the result (Lamarckian learning).
 *
 * <p>Each child's seed is drawn in order on the engine's thread, and its slice is counted work, so the threads cannot change
 * the outcome. Slices grow while the best schedule stands, which turns quick tries into long ones.
 */
final class LocalSearchAlterer implements Alterer<AnyGene<Individual>, Double> {
    private final Phase phase;
    private final SearchContext context;
    private final long maxSlice;
    private long workSinceImprovement;

    LocalSearchAlterer(Phase phase, SearchContext context, long maxSlice) {
        this.phase = phase;
        this.context = context;
        this.maxSlice = maxSlice;
    }

    @Override
    public AltererResult<AnyGene<Individual>, Double> alter(
            Seq<Phenotype<AnyGene<Individual>, Double>> children, long generation) {
        ISeq<Phenotype<AnyGene<Individual>, Double>> improved =
                improveAll(children.stream().map(Individual::of).toList(), RandomRegistry.random()).stream()
                        .map(child -> Phenotype.<AnyGene<Individual>, Double>of(child.genotype(), generation))
                        .collect(ISeq.toISeq());
        return new AltererResult<>(improved, improved.size());
    }

    /** Runs one generation's local searches, and hands in what they complete. */
    List<Individual> improveAll(List<Individual> children, RandomGenerator random) {
        Incumbent best = context.best();
        int goal = context.goal();
        double costBefore = phase.cost(Individual.of(best));
        long slice = Math.min(
                        maxSlice,
                        TUNING.evolution().minSlice()
                                + workSinceImprovement / TUNING.evolution().sliceGrowth())
                + TUNING.evolution().slicesPerSetup()
                        * EjectionSearch.setupWork(best.routes())
                        * best.routes().space().quotient().group().order();
        List<Supplier<Individual>> tasks = new ArrayList<>();
        for (Individual child : children) {
            // The generator is made on its own thread: side by side, two would share a line of the processor's cache.
            long seed = random.nextLong();
            tasks.add(() -> phase.improve(
                            child, best, goal, new SplittableRandom(seed), new Effort(slice, context.run()::stopped))
                    .continuing(child, seed));
        }
        List<Individual> improved = context.run().runAll(tasks);
        improved.stream().map(Individual::simulated).filter(Objects::nonNull).forEach(context::offer);
        boolean better = phase.cost(Individual.of(context.best())) < costBefore;
        workSinceImprovement = better ? workSinceImprovement / 2 : workSinceImprovement + slice;

        context.run().countGeneration(slice * children.size());
        return improved.stream().map(phase::retained).toList();
    }
}
