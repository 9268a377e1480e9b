package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.Settings.Budget;
import dev.lockstep.search.genetic.GeneticAlgorithm.Allowance;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How much of a run's budget is gone, in wall-clock time or in the CPU time of the run's threads. Only the run's main thread
 * counts generations; any thread may ask.
 */
final class SearchClock {
    private static final long UNLIMITED = Long.MAX_VALUE / 1024;

    private final Budget budget;
    private final Monitor monitor;
    private final long limit;
    private final CpuMeter cpu;
    private final long start;

    /** When the time of the whole run is up. */
    private final long end;

    private long generations;

    SearchClock(Budget budget, Monitor monitor) {
        this(budget, monitor, null);
    }

    private SearchClock(Budget budget, Monitor monitor, @Nullable SearchClock whole) {
        cpu = whole == null ? new CpuMeter() : whole.cpu;
        this.budget = budget;
        this.monitor = monitor;
        Duration time = budget.time();
        limit = time == null || time.compareTo(Duration.ofNanos(UNLIMITED)) > 0 ? UNLIMITED : time.toNanos();
        start = now();
        end = whole == null ? start + limit : whole.end;
    }

    /** The clock of a search within this one, which has a share of its budget from now on, or what is left. */
    SearchClock part(double share) {
        Duration time = timed()
                ? Duration.ofNanos(
                        Math.min((long) (share * limit), until(1).time().toNanos()))
                : null;
        return new SearchClock(
                new Budget(time, budget.cpu(), (long) Math.ceil(share * budget.generations()), 0), monitor, this);
    }

    /** Adds a new thread to those whose CPU time counts. */
    void include(Thread thread) {
        cpu.include(thread);
    }

    boolean timed() {
        return budget.time() != null;
    }

    Duration elapsed() {
        return Duration.ofNanos(now() - start);
    }

    long generations() {
        return generations;
    }

    void countGeneration() {
        generations++;
    }

    /** Whether time is up or the user has cancelled. */
    boolean stopped() {
        return now() - start >= limit || monitor.cancelled();
    }

    /** The same with a little grace for the first schedule, which is far better if it is not cut short. */
    boolean overdue() {
        return now() - end >= TUNING.budgets().graceNanos() || monitor.cancelled();
    }

    /** Whether less than a share of the budget is gone. */
    boolean before(double share) {
        Allowance left = until(share);
        return left.generations() > 0 && !left.time().isZero() && !monitor.cancelled();
    }

    /** What is left of a share of the budget. */
    Allowance until(double share) {
        return new Allowance(
                (long) Math.ceil(share * budget.generations()) - generations,
                Duration.ofNanos(Math.max(0, (long) (share * limit) - (now() - start))),
                () -> Instant.EPOCH.plus(elapsed()));
    }

    /** An effort of at most a share of the whole budget, and at most so many units. */
    Effort share(double share, long max) {
        double whole = timed() ? limit : (double) TUNING.budgets().effortPerGeneration() * budget.generations();
        long deadline = now() + (long) (share * limit);
        return new Effort(Math.min((long) (share * whole), max), () -> stopped() || now() - deadline > 0);
    }

    private long now() {
        return budget.cpu() ? cpu.nanos() : System.nanoTime();
    }
}
