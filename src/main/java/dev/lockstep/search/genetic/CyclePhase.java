package dev.lockstep.search.genetic;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.kernel.EjectionSearch;
import dev.lockstep.search.kernel.PartialSchedule;
import java.util.SplittableRandom;

/** The search for fewer cycles. Every individual is a complete schedule of the best length, and the simulator is its fitness. */
record CyclePhase(ProblemOperators operators, SearchContext context) implements Phase {
    /** Roughly the work of simulating a transfer. */
    private static final long SIMULATION_WORK = 400;

    @Override
    public boolean isDone() {
        return false;
    }

    @Override
    public double stagnation(Individual individual) {
        return 1;
    }

    @Override
    public Individual mutate(Individual individual, SplittableRandom random) {
        return individual.withSchedule(operators.mutateForCycles(individual.schedule(), random));
    }

    @Override
    public double immigrantRate() {
        return 0;
    }

    /** Hill climbing: completes the child, and then one mutant after another, and keeps each that is no slower. */
    @Override
    public Individual improve(Individual child, Incumbent best, int goal, SplittableRandom random, Effort effort) {
        Incumbent own = child.simulated();
        Incumbent kept = own == null || own.steps() > best.steps() ? best : own;
        long share = effort.left() / TUNING.cycles().changesPerSlice() + 1;
        for (PartialSchedule changed = child.schedule();
                !effort.exhausted();
                changed = operators.mutateForCycles(kept.routes(), random)) {
            Effort mending = effort.split(share);
            PartialSchedule mended = EjectionSearch.improve(
                    changed, best.steps() / changed.space().quotient().index(), random, mending);
            effort.spend(simulationWork(best.schedule()) - mending.left());
            Incumbent trial = mended.isComplete()
                    ? CandidateEvaluator.evaluate(mended, best.vcs()).orElse(null)
                    : null;
            kept = trial != null && Incumbent.ORDER.compare(trial, kept) <= 0 ? trial : kept;
        }
        return Individual.of(kept);
    }

    /** Without barriers every flit is moved. */
    private static long simulationWork(Schedule schedule) {
        int flits = schedule.model().sync() == Sync.NONE
                ? schedule.model().flitCosts().router().flits()
                : 0;
        return SIMULATION_WORK * (50 + schedule.transfers()) * (1 + flits / RouterConfig.DEFAULT.flits());
    }

    @Override
    public double fitness(Individual individual) {
        Incumbent own = individual.simulated();
        return own == null || own.steps() > context.best().steps() ? Double.POSITIVE_INFINITY : own.cycles();
    }

    @Override
    public double cost(Individual individual) {
        Incumbent own = individual.simulated();
        return Math.max(context.best().cycles(), own == null ? 0 : own.cycles());
    }
}
