package dev.lockstep.cli;

import dev.lockstep.input.Names;
import dev.lockstep.search.Settings;
import dev.lockstep.search.Settings.Budget;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.workflow.Durations;
import dev.lockstep.workflow.SearchLimits;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin for how long a search runs, and on what. */
final class SearchFlags {
    private final Duration defaultTime;
    private @Nullable Duration time;
    private @Nullable Integer generations;

    @Mixin
    ThreadsFlag threads = new ThreadsFlag();

    @Mixin
    GeneticFlags genetic = new GeneticFlags();

    @Option(names = "--seed", order = 16, paramLabel = "N", description = "The random seed (default: 1).")
    long seed = SearchLimits.DEFAULT_SEED;

    @Option(
            names = "--place",
            order = 10,
            description = "Choose the terminal of each rank too, together with the schedule.")
    boolean place;

    SearchFlags(Duration defaultTime) {
        this.defaultTime = defaultTime;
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

    /** For the full algorithm and the fewest steps. */
    Settings settings() {
        return settings(Method.MEMETIC, Objective.STEPS, 0);
    }

    /** For a search from scratch that stops at {@code targetSteps} or, if that is 0, at the bound. */
    Settings settings(Method method, Objective objective, int targetSteps) {
        Budget budget = SearchLimits.budget(time, generations, targetSteps, defaultTime);
        return new Settings(
                method, objective, budget, genetic.settings(method), seed, threads.count(), null, false, place);
    }
}
