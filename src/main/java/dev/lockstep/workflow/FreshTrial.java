package dev.lockstep.workflow;

import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Settings;
import dev.lockstep.search.Settings.Budget;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A short search from scratch after a repair, to learn whether keeping most transfers has cost time. */
public final class FreshTrial {
    /** The trial has one part in so many of the budget, and the repair the rest. */
    private static final int PARTS = 5;

    private final Settings whole;
    private final long begun = System.nanoTime();

    /** Starts the clock for a repair and its trial, which have the budget of these settings between them. */
    public FreshTrial(Settings whole) {
        this.whole = whole;
    }

    /** The settings of the repair. */
    public Settings forRepair() {
        Budget budget = whole.budget();
        Duration time = budget.time();
        return with(
                new Budget(
                        time == null ? null : time.minus(time.dividedBy(PARTS)),
                        budget.cpu(),
                        budget.generations(),
                        budget.steps()),
                whole.from());
    }

    /**
     * The time of a validated schedule from scratch, if it is less than the repair's. A trial that has not ended with
     * the budget is told to stop, and is not waited for.
     */
    public OptionalLong beating(ValidatedResult repaired, Monitor monitor) {
        Budget budget = whole.budget();
        Duration time = budget.time();
        long left = time == null ? Long.MAX_VALUE : time.toNanos() - (System.nanoTime() - begun);
        if (repaired.outcome().optimal() || left <= 0 || monitor.cancelled()) {
            return OptionalLong.empty();
        }
        // A quarter of what is left is kept for checking the trial's schedule.
        Duration slice = time == null ? null : Duration.ofNanos(Math.min(time.toNanos() / PARTS, left - left / 4));
        Settings settings = with(new Budget(slice, budget.cpu(), budget.generations() / PARTS, 0), null);
        return search(repaired.problem(), settings, left, monitor)
                .filter(fresh -> fresh.schedule().model().vcs()
                        <= repaired.schedule().model().vcs())
                .stream()
                .mapToLong(fresh -> fresh.outcome().time())
                .filter(fresh -> fresh < repaired.outcome().time())
                .findFirst();
    }

    private static Optional<ValidatedResult> search(Problem problem, Settings settings, long nanos, Monitor monitor) {
        CompletableFuture<Optional<ValidatedResult>> trial = new CompletableFuture<>();
        Monitor stop = new Monitor() {
            @Override
            public boolean cancelled() {
                return trial.isDone() || monitor.cancelled();
            }
        };
        return trial.completeAsync(() -> Optional.of(Evolution.run(problem, settings, stop)), FreshTrial::startDaemon)
                .completeOnTimeout(Optional.empty(), nanos, TimeUnit.NANOSECONDS)
                .join();
    }

    private static void startDaemon(Runnable task) {
        Thread thread = new Thread(task, "fresh-trial");
        thread.setDaemon(true);
        thread.start();
    }

    private Settings with(Budget budget, @Nullable Schedule from) {
        return new Settings(
                whole.method(),
                whole.objective(),
                budget,
                whole.genetic(),
                whole.seed(),
                whole.threads(),
                from,
                from != null);
    }
}
