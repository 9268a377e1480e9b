package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.genetic.GeneticAlgorithm;
import dev.lockstep.search.genetic.GeneticAlgorithm.Allowance;
import dev.lockstep.search.genetic.Incumbent;
import dev.lockstep.search.genetic.ProblemOperators;
import dev.lockstep.search.genetic.RecipeEvolution;
import dev.lockstep.search.genetic.RunContext;
import dev.lockstep.search.genetic.SearchContext;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.SearchState;
import dev.lockstep.search.kernel.TickGrid;
import dev.lockstep.search.kernel.Tuning;
import dev.lockstep.search.list.ScheduleConverter;
import dev.lockstep.search.list.SerialScheduler;
import dev.lockstep.search.list.TimedInstance;
import dev.lockstep.search.list.Timetable;
import dev.lockstep.search.path.PathHeuristics;
import dev.lockstep.search.tree.construction.TreeHeuristics;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * The genetic algorithm of steps, run on the worms of a timed problem with the ticks of a {@link TickGrid} as its steps.
 * Each schedule that it completes is compacted in exact time.
 */
final class TickSearch implements SearchContext, RunContext {
    private static final Tuning.Ticks TICKS = TUNING.ticks();

    private final TimedInstance instance;
    private final BestSoFar<TimedIncumbent> exact;
    private final RunState state;
    private final SplittableRandom random;
    private final TickGrid grid;
    private final Heuristics heuristics;
    private final Timetable fallback;
    private Incumbent best;

    /** It starts from the best exact schedule or, if that is no set of routes, from a fallback that is. */
    TickSearch(
            TimedInstance instance,
            BestSoFar<TimedIncumbent> exact,
            Timetable fallback,
            RunState state,
            SplittableRandom random) {
        this.instance = instance;
        this.exact = exact;
        this.state = state;
        this.random = random;
        Problem problem = instance.problem();
        TimedIncumbent start = exact.incumbent();
        boolean paths = problem.collective().isPrivate();
        int diameter = start.schedule().stream().mapToInt(Transfer::hops).max().orElse(1);
        grid = TickGrid.of(problem, diameter, start.time(), paths ? TICKS.maxPathTicks() : TICKS.maxTreeTicks());
        heuristics = paths ? new PathHeuristics(grid.setting(), minTicks()) : new TreeHeuristics(grid.setting());
        this.fallback = fallback;
        PartialSchedule routes = heuristics.read(start.schedule());
        best = new Incumbent(start.schedule(), routes.steps(), start.time(), routes);
    }

    void search(Settings settings, Allowance allowance, long maxHeap) {
        if (MemoryPlan.of(best.routes(), maxHeap)
                        .searchesBeside(settings.parameters().population())
                < state.threads()) {
            exact.noteLackOfMemory();
            return;
        }
        PartialSchedule routes = new SearchState(best.routes()).result(0);
        if (!routes.isComplete()) {
            routes = new SearchState(heuristics.read(ScheduleConverter.write(fallback))).result(0);
        }
        best = new Incumbent(best.schedule(), routes.steps(), best.cycles(), routes);

        GeneticAlgorithm algorithm = new GeneticAlgorithm(
                new ProblemOperators(heuristics, minTicks(), settings.method().symmetry()),
                this,
                settings.parameters(),
                random);
        if (settings.method() == Settings.Method.LOCAL) {
            algorithm.searchLocally(settings.parameters().offspring(), allowance);
        } else {
            algorithm.minimiseSteps(allowance);
        }
    }

    private int minTicks() {
        return grid.ticks(exact.bound().time());
    }

    @Override
    public RunContext run() {
        return this;
    }

    @Override
    public Incumbent best() {
        return best;
    }

    @Override
    public void offer(Incumbent candidate) {
        best = Incumbent.ORDER.compare(candidate, best) < 0 ? candidate : best;
        double fitness =
                RecipeEvolution.fitness(candidate.cycles(), candidate.schedule().transfers());
        if (fitness <= exact.incumbent().fitness()) {
            exact.offer(TimedIncumbent.of(candidate.schedule(), candidate.cycles(), fitness));
        }
    }

    @Override
    public int goal() {
        return exact.isOptimal() ? best.steps() : Math.max(minTicks(), (int) (best.steps() * (1 - TICKS.reach())));
    }

    @Override
    public Optional<Incumbent> evaluate(PartialSchedule complete, int maxVcs) {
        return SerialScheduler.of(
                        instance, complete.toSchedule(), grid.tick(), new Effort(Long.MAX_VALUE, this::stopped))
                .map(table -> new Incumbent(ScheduleConverter.write(table), complete.steps(), table.time(), complete));
    }

    @Override
    public boolean stopped() {
        return state.stopped();
    }

    @Override
    public <T> List<T> runAll(List<Supplier<T>> tasks) {
        return state.runAll(tasks);
    }

    @Override
    public void countWork(long work) {
        state.countWork(work);
    }

    @Override
    public void countGeneration(long work) {
        state.countGeneration(work);
    }

    /** The log counts cycles, and not ticks. */
    @Override
    public void report(double bestTicks, double meanTicks, int distinct) {
        double time = (double) exact.incumbent().time();
        state.report(time, time + (meanTicks - bestTicks) * grid.tick(), distinct);
    }
}
