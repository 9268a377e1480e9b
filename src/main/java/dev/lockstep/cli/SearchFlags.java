package dev.lockstep.cli;

import dev.lockstep.input.Names;
import dev.lockstep.search.Settings;
import dev.lockstep.search.Settings.Budget;
import dev.lockstep.workflow.Durations;
import dev.lockstep.workflow.SearchLimits;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin for how long a search runs, and on what. */
final class SearchFlags {
    private final Duration usualTime;
    private @Nullable Duration time;
    private @Nullable Integer generations;

    @Mixin
    ThreadsFlag threads = new ThreadsFlag();

    @Option(names = "--seed", order = 16, paramLabel = "N", description = "The random seed (default: 1).")
    long seed = SearchLimits.DEFAULT_SEED;

    SearchFlags(Duration usualTime) {
        this.usualTime = usualTime;
    }

    @Option(
            names = "--time",
            order = 11,
            paramLabel = "TIME",
            description = "How long a search may take, as in 500ms, 10s, 2m or 1h (default: 10s; 1s in faults).")
    void time(String typed) {
        time = Durations.parse(typed);
    }

    @Option(
            names = "--generations",
            order = 12,
            paramLabel = "N",
            description = "Stop after N generations. Without --time, the same seed gives the same result anywhere.")
    void generations(String typed) {
        generations = Names.number("--generations", typed, 0, Integer.MAX_VALUE);
    }

    /** The budget, where so many steps are good enough; 0 for the fewest. */
    Budget budget(int steps) {
        return SearchLimits.budget(time, generations, steps, usualTime);
    }

    Settings settings() {
        return Settings.of(budget(0), seed, threads.count());
    }
}
