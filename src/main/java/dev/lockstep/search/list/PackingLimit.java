package dev.lockstep.search.list;

import dev.lockstep.search.kernel.ExactTiming;

/**
 * How much a transfer may carry. Packing saves overhead, but a long transfer holds up the pipeline behind it, and the
 * two balance where it lasts about the geometric mean of its overhead and the whole time.
 */
final class PackingLimit {
    private final ExactTiming timing;
    private final long meanUnits;
    private final double factor;

    PackingLimit(TimedInstance instance, Recipe recipe, long expectedTime) {
        timing = instance.timing();
        meanUnits = instance.pieces().meanUnits();
        factor = recipe.get(Gene.PACKING) * Math.sqrt((double) expectedTime);
    }

    /** A transfer takes in further pieces while it has fewer units than this. */
    long units(TimedPath path) {
        long overhead = timing.overhead(path.channels);
        return overhead == 0
                ? 1
                : Math.max(1, (long)
                        (factor * Math.sqrt((double) overhead) * meanUnits / Math.max(1, path.duration(meanUnits))));
    }
}
