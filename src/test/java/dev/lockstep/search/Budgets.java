package dev.lockstep.search;

import dev.lockstep.search.Settings.Budget;
import java.time.Duration;

/** Budgets for tests and benchmarks. */
public final class Budgets {
    private Budgets() {}

    public static Budget time(Duration time) {
        return new Budget(time, false, Long.MAX_VALUE, 0);
    }

    public static Budget generations(long generations) {
        return new Budget(null, false, generations, 0);
    }
}
