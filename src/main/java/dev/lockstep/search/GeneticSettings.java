package dev.lockstep.search;

import org.jspecify.annotations.Nullable;

/**
 * What a user may set in the genetic algorithm.
 *
 * @param population the individuals of a generation; null to choose it from the threads
 * @param crossoverRate the probability that a child is crossed with a mate
 * @param mutationRate the probability that a child is mutated
 */
public record GeneticSettings(@Nullable Integer population, double crossoverRate, double mutationRate) {
    public static final int MIN_POPULATION = 2;
    public static final int MAX_POPULATION = 10_000;
    public static final GeneticSettings DEFAULT = new GeneticSettings(null, 0.1, 0.5);
}
