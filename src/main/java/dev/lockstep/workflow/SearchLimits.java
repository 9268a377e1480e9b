package dev.lockstep.workflow;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.Settings.Budget;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The defaults and ranges of a search, the same on the command line and in the facade. */
public final class SearchLimits {
    public static final Duration DEFAULT_TIME = Duration.ofSeconds(10);
    public static final long DEFAULT_SEED = 1;
    public static final int MAX_THREADS = 1_024;

    private SearchLimits() {}

    public static int allCores() {
        return Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
    }

    /** The work for a flow bound that is asked for alone. It is counted, not timed, so every machine gives the same. */
    public static Effort boundsEffort() {
        return Effort.of(2_000 * Effort.MILLISECOND);
    }

    /** Generations alone turn the clock off. With neither limit, the fallback is the time. */
    public static Budget budget(@Nullable Duration time, @Nullable Integer generations, int steps, Duration fallback) {
        if (generations == null) {
            return new Budget(time == null ? fallback : time, false, Long.MAX_VALUE, steps);
        }
        return new Budget(time, false, generations, steps);
    }
}
