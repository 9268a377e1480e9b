package dev.lockstep.search;

import java.time.Duration;

/**
 * The state of a run after one generation. Fitness is lower for better individuals: an estimate of the steps that an
 * individual needs or, once {@code --objective cycles} has fixed the steps, its simulated cycles.
 *
 * @param generation counted from 1
 * @param best the lowest fitness in the population
 * @param mean the mean fitness
 * @param distinct how many different partial schedules the population holds
 * @param steps the length of the best complete schedule so far
 * @param cycles its simulated time
 * @param bound the highest lower bound on the steps so far
 */
public record GenerationStatistics(
        long generation, Duration elapsed, double best, double mean, int distinct, int steps, long cycles, int bound) {}
