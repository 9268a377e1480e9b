package dev.lockstep.search.genetic;

import dev.lockstep.search.genome.Draft;
import org.jspecify.annotations.Nullable;

/**
 * A member of the population: a draft, and how its line has fared.
 *
 * @param proven whether its line has ever completed a schedule; a newcomer's has not
 * @param record its line's least shortfall at this length
 * @param stale the generations that its line has had since that record
 * @param stride how many steps it cuts when it completes
 * @param finalist what its local search has just completed, if anything
 */
record Individual(
        Draft draft,
        boolean proven,
        int record,
        int stale,
        int stride,
        @Nullable Finalist finalist) {
    /** After so many fruitless generations a line counts as twice as far from complete. */
    private static final double PATIENCE = 6;
    /** The same for a proven line that is not confined, and so less likely to be in a dead end. */
    private static final double PROVEN_PATIENCE = 24;

    static Individual founder(Draft draft, boolean proven) {
        return new Individual(draft, proven, Integer.MAX_VALUE, 0, 1, null);
    }

    /** Lower is better. A line that has stopped improving gives way to fresh ones, however near it came. */
    double distance() {
        return (record + draft.shortfall() + 1.0)
                * (1 + stale / (proven && !draft.confined() ? PROVEN_PATIENCE : PATIENCE));
    }

    /** The same line after a local search that completed nothing. */
    Individual continuedAs(Draft next) {
        boolean better = next.shortfall() < record || next.steps() != draft.steps();
        return new Individual(
                next, proven, better ? next.shortfall() : record, better ? 0 : stale + 1, better ? stride : 1, null);
    }

    Individual withoutFinalist() {
        return new Individual(draft, proven, record, stale, stride, null);
    }
}
