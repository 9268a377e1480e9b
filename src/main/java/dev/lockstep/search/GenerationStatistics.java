package dev.lockstep.search;

import java.time.Duration;

/**
 * The state of a run after one generation.
 *
 * @param generation counted from 1
 * @param best the steps of the best complete schedule or, once {@code --objective cycles} has fixed the steps, its cycles
 * @param mean the same over the population, where a partial schedule counts as its steps plus its unplaced demands, and
 *     as no less than {@code best}
 * @param distinct how many different partial schedules the population holds
 * @param time the steps of the best complete schedule so far or, if it is timed, its last arrival
 * @param cycles its simulated time
 * @param bound the highest lower bound on that time so far
 */
public record GenerationStatistics(
        long generation,
        Duration elapsed,
        double best,
        double mean,
        int distinct,
        long time,
        long cycles,
        long bound) {}
