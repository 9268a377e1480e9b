package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.bound.Bounds;
import dev.lockstep.bound.exact.Answer;
import dev.lockstep.bound.exact.Prover;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.kernel.Tuning;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Closes the gap from below while evolution closes it from above: first the linear programs, then the exact prover with ever more
 * effort. One task runs at a time, beside the generations; a reproducible run waits for it instead.
 */
final class BoundSearch implements AutoCloseable {
    private static final Tuning.Budgets BUDGETS = TUNING.budgets();

    private final Problem problem;
    private final BestSoFar<?> best;
    private final SearchClock clock;
    private final WorkerPool workers;
    private final Consumer<Schedule> schedules;
    private boolean flowDue;
    private @Nullable Prover prover;
    private long work;
    private long nextTry = BUDGETS.proofDelay();
    private @Nullable CompletableFuture<Runnable> running;
    private volatile boolean closed;

    /** A schedule that the prover finds goes to {@code schedules}. */
    BoundSearch(
            Problem problem, BestSoFar<?> best, SearchClock clock, WorkerPool workers, Consumer<Schedule> schedules) {
        this.problem = problem;
        this.best = best;
        this.clock = clock;
        this.workers = workers;
        this.schedules = schedules;
        flowDue = !problem.collective().isCombined();
    }

    /** Called after each generation with its work. */
    void advance(long generationWork) {
        work += generationWork;
        if (running == null && work >= nextTry && !best.isOptimal() && (flowDue || isProvable())) {
            running = workers.start(flowDue ? flow() : proof());
            nextTry = flowDue ? work + BUDGETS.proofDelay() : 2 * work;
            flowDue = false;
        }
        if (running != null && (running.isDone() || !clock.timed())) {
            CompletableFuture<Runnable> ended = running;
            running = null;
            WorkerPool.result(ended).run();
        }
    }

    /** The prover knows only one collective in steps. */
    private boolean isProvable() {
        return !problem.model().isTimed() && !problem.collective().isCombined();
    }

    private Supplier<Runnable> flow() {
        long upper = best.incumbent().time();
        Effort effort =
                effort(clock.share(BUDGETS.flowShare(), BUDGETS.maxFlowEffort()).left());
        return () -> Bounds.flow(problem, upper, effort)
                .<Runnable>map(bound -> () -> best.offer(bound))
                .orElse(() -> {});
    }

    /** A try goes on from the last, with a quarter of the work that evolution has had. A small formula gets all of that work, up to a head start more. */
    private Supplier<Runnable> proof() {
        int shorter = (int) best.incumbent().time() - 1;
        int steps = shorter - best.bound().steps() < 2 && Prover.suits(problem, shorter)
                ? shorter
                : best.bound().steps();
        if (!Prover.suits(problem, steps)) {
            return () -> () -> {};
        }
        Prover current = prover != null && prover.steps() == steps ? prover : new Prover(problem, steps);
        prover = current;
        boolean small = Prover.variables(problem, steps) <= BUDGETS.smallFormula();
        Effort effort = effort(Math.min(small ? work : work / 4, BUDGETS.proverHeadStart() + work / 4));
        return () -> {
            Answer answer = current.decide(effort);
            if (answer instanceof Answer.Impossible impossible) {
                return () -> {
                    best.offer(impossible.bound());
                    nextTry = work;
                };
            }
            return answer instanceof Answer.Found found ? () -> schedules.accept(found.schedule()) : () -> {};
        };
    }

    private Effort effort(long units) {
        return new Effort(units, () -> closed || clock.stopped());
    }

    /** Takes in a task that has ended, and tells one that has not to stop. */
    @Override
    public void close() {
        closed = true;
        if (running != null && running.isDone()) {
            WorkerPool.result(running).run();
        }
    }
}
