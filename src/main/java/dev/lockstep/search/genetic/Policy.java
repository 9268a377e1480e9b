package dev.lockstep.search.genetic;

/**
 * Which operators a run uses, and how much work a generation is.
 *
 * @param children the local searches of a generation; a reproducible run must not take it from the threads
 * @param longestSlice the most work that patience may give one local search
 */
public record Policy(boolean crossover, int children, long longestSlice) {}
