package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.bound.Bounds;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.genetic.PlacementEvolution;
import dev.lockstep.search.genetic.RunContext;
import dev.lockstep.search.kernel.Tuning;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * One run that also places the ranks. They are first scheduled in order. Rounds of evolution on an estimate then take
 * turns with short searches for the fittest placements, and the best of those gets the rest of the budget.
 */
final class PlacementSearch implements RunContext {
    /** Searches a problem with a fixed placement. */
    @FunctionalInterface
    interface Scheduler {
        Outcome search(Problem placed, Settings settings, SearchClock clock);
    }

    private static final Tuning.Placements PLACEMENTS = TUNING.placements();

    private final Problem problem;
    private final Settings settings;
    private final Monitor monitor;
    private final SearchClock clock;
    private final Scheduler scheduler;
    private final WorkerPool workers;
    private final PlacementGain gain;
    private final boolean matters;
    private final Set<List<Integer>> tried = new HashSet<>();
    private Outcome best;

    private Duration foundAfter;

    PlacementSearch(Problem problem, Settings settings, Monitor monitor, SearchClock clock, Scheduler scheduler) {
        this.problem = problem;
        this.settings = settings;
        this.monitor = monitor;
        this.clock = clock;
        this.scheduler = scheduler;
        List<Integer> inOrder =
                IntStream.range(0, problem.network().terminals()).boxed().toList();
        tried.add(inOrder);
        matters = Bounds.dependsOnPlacement(problem);
        best = scheduler.search(placed(inOrder), settings, clock.part(matters ? PLACEMENTS.inOrderShare() : 1));

        foundAfter = clock.elapsed();
        gain = new PlacementGain(
                best.time(),
                best.bound().time(),
                matters ? Bounds.anyPlacement(problem, clock::overdue) : best.bound());
        workers = new WorkerPool(settings.cores(), clock::include);
    }

    Outcome search() {
        try (workers) {
            monitor.improved(outcome());
            if (matters && hasBudget(1)) {
                evolve();
                if (hasBudget(1) && !best.optimal()) {
                    // A search that goes on from a schedule keeps its chunks.
                    offer(scheduler.search(
                            placed(best.schedule().collective().placement()),
                            problem.collective().anyChunks() ? settings : settings.from(best.schedule()),
                            clock.part(1)));
                }
            }
        }
        return outcome();
    }

    private void evolve() {
        SplittableRandom random = new SplittableRandom(settings.seed());
        PlacementEvolution evolution = new PlacementEvolution(problem, settings.parameters(), this);
        for (double share = PLACEMENTS.trialShare() / 4;
                hasBudget(best.optimal() ? 1 : PLACEMENTS.evolutionEnd());
                share = Math.min(2 * share, 2 * PLACEMENTS.trialShare())) {
            evolution.evolve(clock.part(share).until(1), random).stream()
                    .filter(placement -> !tried.contains(placement))
                    .limit(PLACEMENTS.trials())
                    .toList()
                    .forEach(this::schedule);
        }
    }

    /** A placement whose own bound shows that it cannot win is not searched. */
    private void schedule(List<Integer> placement) {
        tried.add(placement);
        Problem placed = placed(placement);
        if (hasBudget(1)
                && Bounds.best(Bounds.counting(placed, best.time(), clock::stopped))
                                .time()
                        < best.time()) {
            offer(scheduler.search(placed, settings, clock.part(PLACEMENTS.trialShare())));
        }
    }

    private Problem placed(List<Integer> placement) {
        return problem.withCollective(problem.collective().placed(placement));
    }

    private void offer(Outcome found) {
        long time = found.time();
        int moreVcs = found.schedule().model().vcs() - best.schedule().model().vcs();
        if (moreVcs < 0
                || (moreVcs == 0
                        && (time < best.time()
                                || (time == best.time()
                                        && found.bound().time() > best.bound().time())))) {
            foundAfter = time == best.time() ? foundAfter : clock.elapsed();
            best = found;

            monitor.improved(outcome());
        }
    }

    private boolean hasBudget(double share) {
        return best.time() > Math.max(gain.bound().time(), settings.budget().steps()) && clock.before(share);
    }

    private Outcome outcome() {
        boolean inOrder = best.schedule()
                .collective()
                .placement()
                .equals(IntStream.range(0, problem.network().terminals())
                        .boxed()
                        .toList());
        return new Outcome(
                best.schedule(),
                best.time(),
                best.bound(),
                best.cycles(),
                Math.max(clock.generations(), best.generations()),
                foundAfter,
                best.memoryLimited(),
                inOrder ? new PlacementGain(best.time(), best.bound().time(), gain.bound()) : gain);
    }

    @Override
    public boolean stopped() {
        return clock.stopped();
    }

    @Override
    public <T> List<T> runAll(List<Supplier<T>> tasks) {
        return workers.runAll(tasks);
    }

    @Override
    public void countWork(long work) {}

    @Override
    public void countGeneration(long work) {
        clock.countGeneration();
    }

    @Override
    public void report(double bestEstimate, double meanEstimate, int distinct) {
        monitor.generationEnded(new GenerationStatistics(
                clock.generations(),
                clock.elapsed(),
                bestEstimate,
                meanEstimate,
                distinct,
                best.time(),
                best.cycles(),
                gain.bound().time()));
    }
}
