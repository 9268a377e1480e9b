package dev.lockstep.search;

import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genetic.RunContext;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The threads of a run, the count of its generations, and the search for bounds that goes on beside them. */
final class RunState implements RunContext, AutoCloseable {
    private final BestSoFar<?> best;
    private final SearchClock clock;
    private final Monitor monitor;
    private final WorkerPool workers;
    private final BoundSearch bounds;

    /** A schedule that the prover finds goes to {@code proved}. */
    RunState(
            Problem problem,
            BestSoFar<?> best,
            SearchClock clock,
            Monitor monitor,
            int threads,
            Consumer<Schedule> proved) {
        this.best = best;
        this.clock = clock;
        this.monitor = monitor;
        workers = new WorkerPool(threads, clock::include);
        bounds = new BoundSearch(problem, best, clock, workers, proved);
    }

    int threads() {
        return workers.threads();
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
    public void countWork(long work) {
        bounds.advance(work);
    }

    @Override
    public void countGeneration(long work) {
        clock.countGeneration();
        countWork(work);
    }

    @Override
    public void report(double bestCost, double meanCost, int distinct) {
        monitor.generationEnded(new GenerationStatistics(
                clock.generations(),
                clock.elapsed(),
                bestCost,
                meanCost,
                distinct,
                best.incumbent().time(),
                best.incumbent().cycles(),
                best.bound().time()));
    }

    @Override
    public void close() {
        try (workers) {
            bounds.close();
        }
    }
}
