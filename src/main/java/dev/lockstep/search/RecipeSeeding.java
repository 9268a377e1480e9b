package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genetic.GeneticAlgorithm.Parameters;
import dev.lockstep.search.genetic.RecipeEvolution;
import dev.lockstep.search.genetic.RunContext;
import dev.lockstep.search.genetic.SearchContext;
import dev.lockstep.search.genetic.TimedContext;
import dev.lockstep.search.list.ListConstructions;
import dev.lockstep.search.list.ScheduleConverter;
import dev.lockstep.search.list.TimedInstance;
import dev.lockstep.search.list.Timetable;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Evolves recipes for a problem of trees in steps. List scheduling balances the loads of many trees, and overlaps their
 * sums and copies, where the constructions of steps only look one step ahead.
 */
final class RecipeSeeding implements TimedContext {
    private final RunContext run;
    private final SearchClock clock;
    private final int goal;
    private long steps;
    private long closest = Long.MAX_VALUE;
    private @Nullable Timetable best;

    RecipeSeeding(SearchContext context, SearchClock clock) {
        this.clock = clock;
        run = context.run();
        goal = context.goal();
        steps = context.best().steps();
    }

    /** A schedule that is shorter than the context's best, if the recipes find one. They evolve only if the first are not far behind. */
    Optional<Schedule> search(Problem problem, Parameters parameters, SplittableRandom random) {
        RecipeEvolution recipes =
                new RecipeEvolution(new ListConstructions(TimedInstance.of(problem), 0, goal, null), this);
        recipes.climbLadders(Long.MAX_VALUE, () -> clock.before(1));
        if (closest <= steps * (1 + TUNING.decompositions().nearMiss())) {
            recipes.evolve(
                    parameters,
                    clock.part(TUNING.decompositions().recipeShare()).until(1),
                    random);
        }
        return Optional.ofNullable(best).map(ScheduleConverter::write);
    }

    @Override
    public RunContext run() {
        return run;
    }

    @Override
    public long bestTime() {
        return steps;
    }

    @Override
    public boolean isDone() {
        return steps <= goal;
    }

    @Override
    public void offer(Timetable candidate) {
        closest = Math.min(closest, candidate.time());
        if (candidate.time() < steps) {
            best = candidate;
            steps = candidate.time();
        }
    }

    @Override
    public Effort effort() {
        return clock.share(TUNING.recipes().maxShare(), Long.MAX_VALUE);
    }
}
