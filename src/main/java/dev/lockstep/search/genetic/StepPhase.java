package dev.lockstep.search.genetic;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Tuning;
import java.util.SplittableRandom;

/**
 * The search for fewer steps. Every individual is an attempt at a schedule shorter than the best. One that completes hands in
 * its schedule and goes on with fewer steps.
 */
record StepPhase(ProblemOperators operators, SearchContext context) implements Phase {
    private static final Tuning.Evolution EVOLUTION = TUNING.evolution();

    @Override
    public boolean isDone() {
        return context.best().steps() <= context.goal();
    }

    /** A few searches without progress are only noise for an established schedule without symmetry. */
    @Override
    public double stagnation(Individual individual) {
        int stale = individual.stale();
        return (isSteady(individual) ? Math.max(0, stale - EVOLUTION.lull()) : stale + 0.25) / (stale + 2);
    }

    private static boolean isSteady(Individual individual) {
        return individual.established() && !individual.schedule().isSymmetric();
    }

    /** A mutant that has lost or gained routes starts a history of its own. Any other continues its parent's. */
    @Override
    public Individual mutate(Individual individual, SplittableRandom random) {
        PartialSchedule mutant = operators.mutate(individual.schedule(), random, context.run()::stopped);
        return mutant.unplaced() == individual.schedule().unplaced()
                ? individual.withSchedule(mutant)
                : Individual.of(mutant, individual.established());
    }

    @Override
    public double immigrantRate() {
        return operators.immigrantRate();
    }

    /** Half of the immigrants aim straight at the goal. A child that is overtaken or long stale restarts from the best. */
    @Override
    public Individual improve(Individual child, Incumbent best, int goal, SplittableRandom random, Effort effort) {
        Individual start = child;
        if (child.isImmigrant()) {
            int steps = random.nextBoolean() ? goal : random.nextInt(goal, best.steps());
            start = child.withSchedule(operators.immigrant(Math.max(1, steps), random, effort));
        } else if (child.schedule().steps() >= best.steps() || child.stale() > EVOLUTION.maxStale()) {
            start = Individual.of(best.routes(), true);
        }
        return descend(start, best, goal, random, effort);
    }

    /** Each success that comes quickly doubles the steps of the next cut, up to a quarter of the way to the goal. */
    private Individual descend(Individual start, Incumbent best, int goal, SplittableRandom random, Effort effort) {
        boolean barriers = best.schedule().model().sync() != Sync.NONE;
        long slice = effort.left();
        long left = slice;
        int stride = start.stride();
        PartialSchedule completed = null;
        Incumbent simulated = null;
        PartialSchedule schedule = operators.improve(start.schedule(), best.steps() - 1, random, effort);
        while (schedule.isComplete() && (completed == null || schedule.steps() < completed.steps())) {
            if (!barriers) {
                Incumbent safe = context.evaluate(schedule, best.vcs()).orElse(null);
                if (safe == null) {
                    PartialSchedule next = simulated == null
                            ? operators.heuristics().constructRestricted(schedule, random, effort::stopped)
                            : schedule;
                    next = operators.improve(next, best.steps() - 1, random, effort);
                    return new Individual(
                            next, start.established(), next.distance(), EVOLUTION.maxStale() / 2, 1, simulated, 0, 0);
                }
                simulated = safe;
                effort.spend(slice / 4);
            }
            completed = schedule;
            if (schedule.steps() > goal) {
                stride = Math.max(
                        1,
                        Math.min(
                                left - effort.left() < slice / 8 ? 2 * stride : stride / 2,
                                (schedule.steps() - goal) / 4));

                left = effort.left();
                schedule = operators.improve(schedule, schedule.steps() - stride, random, effort);
            }
        }
        if (completed == null) {
            return start.stalledAt(schedule);
        }
        return start.advancedTo(schedule, stride)
                .withSimulated(
                        barriers ? context.evaluate(completed, best.vcs()).orElse(null) : simulated);
    }

    /** The transfers of a large schedule take far more memory than its routes. */
    @Override
    public Individual retained(Individual child) {
        return child.withSimulated(null);
    }

    /**
     * The distance from complete, now and at its least, which grows with each local search that brings no progress. It grows
     * more slowly for an established schedule without symmetry, which is less likely to be in a dead end.
     */
    @Override
    public double fitness(Individual individual) {
        PartialSchedule schedule = individual.schedule();
        if (schedule.steps() >= context.best().steps()) {
            return Double.POSITIVE_INFINITY;
        }
        double patience = isSteady(individual) ? EVOLUTION.establishedPatience() : EVOLUTION.patience();
        return (individual.minDistance() + schedule.distance() + 1.0) * (1 + individual.stale() / patience);
    }

    /**
     * The steps of its complete schedule, if it has one, whose routes may lack some transfers. Otherwise its steps and one
     * more for each unplaced demand, and at least those of the best schedule.
     */
    @Override
    public double cost(Individual individual) {
        if (individual.simulated() != null) {
            return individual.simulated().steps();
        }
        return Math.max(
                context.best().steps(),
                individual.schedule().steps() + individual.schedule().unplaced());
    }
}
