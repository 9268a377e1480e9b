package dev.lockstep.search;

import org.jspecify.annotations.Nullable;

/**
 * What a user has set in the genetic algorithm. The search chooses whatever is null.
 *
 * @param population the individuals of a generation
 * @param crossoverRate the probability that a child is crossed with a mate
 * @param mutationRate the probability that a child is mutated
 */
public record GeneticSettings(
        @Nullable Integer population,
        @Nullable Double crossoverRate,
        @Nullable Double mutationRate) {
    public static final int MIN_POPULATION = 2;
    public static final int MAX_POPULATION = 10_000;
    public static final GeneticSettings DEFAULT = new GeneticSettings(null, null, null);
}
