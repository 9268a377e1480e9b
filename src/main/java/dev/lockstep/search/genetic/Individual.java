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

    /** The fruitless generations that such a line may have before it is disturbed at all. */
    private static final int LULL = 4;

    static Individual founder(Draft draft, boolean proven) {
        return new Individual(draft, proven, Integer.MAX_VALUE, 0, 1, null);
    }

    /** Lower is better. A line that has stopped improving gives way to fresh ones, however near it came. */
    double distance() {
        return (record + draft.shortfall() + 1.0) * (1 + stale / (steady() ? PROVEN_PATIENCE : PATIENCE));
    }

    /** From 0 to 1, how much its children should be disturbed. A steady line's short lulls are only noise. */
    double unrest() {
        return steady() ? Math.max(0, stale - LULL) / (stale + 2.0) : (stale + 0.25) / (stale + 2);
    }

    private boolean steady() {
        return proven && !draft.confined();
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
