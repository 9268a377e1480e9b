package dev.lockstep.search;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.Settings.Budget;
import java.time.Duration;

/** How much of a run's budget is gone. Only the run's main thread counts generations; any thread may ask. */
final class Clock {
    /** What work before the first generation may take, for each generation, in a run without a time limit. */
    private static final long PER_GENERATION = 200 * Effort.MILLISECOND;

    private static final long LONGEST = Long.MAX_VALUE / 1024;

    private final long start = System.nanoTime();
    private final long limit;
    private final long mostGenerations;
    private final boolean timed;
    private final Monitor monitor;
    private long generations;

    Clock(Budget budget, Monitor monitor) {
        Duration time = budget.time();
        timed = time != null;
        limit = time == null || time.compareTo(Duration.ofNanos(LONGEST)) > 0 ? LONGEST : time.toNanos();
        mostGenerations = budget.generations();
        this.monitor = monitor;
    }

    boolean timed() {
        return timed;
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    long generations() {
        return generations;
    }

    void countGeneration() {
        generations++;
    }

    boolean stopped() {
        return System.nanoTime() - start >= limit || monitor.cancelled();
    }

    /** Whether less than a part of the budget is gone. */
    boolean before(double part) {
        return generations < part * mostGenerations && System.nanoTime() - start < part * limit && !monitor.cancelled();
    }

    /** An allowance of at most a part of the whole budget, and at most so many units. */
    Effort share(double part, long most) {
        double whole = timed ? limit : (double) PER_GENERATION * mostGenerations;
        long deadline = System.nanoTime() + (long) (part * limit);
        return new Effort(Math.min((long) (part * whole), most), () -> stopped() || System.nanoTime() - deadline > 0);
    }
}
