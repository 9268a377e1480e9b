package dev.lockstep;

import dev.lockstep.input.Names;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Settings;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.workflow.Durations;
import dev.lockstep.workflow.GeneticOptions;
import dev.lockstep.workflow.SearchLimits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** How long a search runs, and on what. Each method changes this object and returns it. */
public final class SearchOptions {
    private @Nullable Duration time;
    private @Nullable Integer generations;
    private int steps;
    private boolean place;
    private long seed = SearchLimits.DEFAULT_SEED;
    private int threads = SearchLimits.allCores();
    private Objective objective = Objective.STEPS;
    private GeneticOptions genetic = GeneticOptions.NONE;
    private @Nullable Path log;
    private BooleanSupplier stop = () -> false;

    /** Ten seconds on all cores with seed 1, for the least steps. */
    public SearchOptions() {}

    /** Limits the time for bounds and search. The final simulation and validation come on top. */
    public SearchOptions time(Duration limit) {
        time = Durations.requireInRange(limit);
        return this;
    }

    /** Limits the generations. With no time limit, a seed then gives the same schedule on any number of threads. */
    public SearchOptions generations(int limit) {
        generations = inRange("generations", limit, 0, Integer.MAX_VALUE);
        return this;
    }

    /** Stops at so many steps or fewer. */
    public SearchOptions steps(int enough) {
        steps = inRange("steps", enough, 1, Integer.MAX_VALUE);
        return this;
    }

    public SearchOptions seed(long value) {
        seed = value;
        return this;
    }

    public SearchOptions threads(int count) {
        threads = inRange("threads", count, 1, SearchLimits.MAX_THREADS);
        return this;
    }

    /** Goes on at the least steps, until the end of the budget, to save simulated cycles. */
    public SearchOptions minimiseCycles() {
        objective = Objective.CYCLES;
        return this;
    }

    /** Chooses the terminal of each rank too, as {@code evolve --place} does. See {@link Schedule#placement}. */
    public SearchOptions place() {
        place = true;
        return this;
    }

    /** The number of individuals in a generation, 2 or more. */
    public SearchOptions population(int size) {
        genetic = genetic.withPopulation(Integer.toString(size));
        return this;
    }

    /** The probability, from 0 to 1, that a child is crossed with a mate. */
    public SearchOptions crossoverRate(double probability) {
        genetic = genetic.withCrossoverRate(Double.toString(probability));
        return this;
    }

    /** The probability, from 0 to 1, that a child is mutated. */
    public SearchOptions mutationRate(double probability) {
        genetic = genetic.withMutationRate(Double.toString(probability));
        return this;
    }

    /** Writes a CSV file with a row for each generation, as {@code evolve --log} does. Each search replaces the file. */
    public SearchOptions log(Path file) {
        log = file;
        return this;
    }

    /** Ends the search with its best so far once the condition holds. Every thread of the search asks it often. */
    public SearchOptions stopWhen(BooleanSupplier condition) {
        stop = condition;
        return this;
    }

    Settings settings() {
        Settings.Budget budget = SearchLimits.budget(time, generations, steps, SearchLimits.DEFAULT_TIME);
        return new Settings(
                Method.MEMETIC, objective, budget, genetic.resolve(Method.MEMETIC), seed, threads, null, false, place);
    }

    @Nullable
    Path logFile() {
        return log;
    }

    Monitor monitor() {
        BooleanSupplier condition = stop;
        return new Monitor() {
            @Override
            public boolean cancelled() {
                return condition.getAsBoolean();
            }
        };
    }

    private static int inRange(String what, int value, int min, int max) {
        return Names.number(what, Integer.toString(value), min, max);
    }
}
