package dev.lockstep.search.genetic;

import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The probability that a child is crossed, or that it is mutated.
 *
 * @param share the part of {@code max} that applies to a child
 */
record VariationRate(double max, ToDoubleFunction<Individual> share) {
    /** A given rate holds for every child. Without one, the rate rises towards a maximum as a child stagnates. */
    static VariationRate of(@Nullable Double given, double adaptiveMax, Phase phase) {
        return given == null ? new VariationRate(adaptiveMax, phase::stagnation) : new VariationRate(given, child -> 1);
    }
}
