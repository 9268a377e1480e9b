package dev.lockstep.search;

import dev.lockstep.schedule.Bound;

/**
 * What a search for a placement found beside its best schedule.
 *
 * @param inOrder the best time with the ranks in order
 * @param inOrderBound the lower bound for those
 * @param bound a lower bound that holds for every placement
 */
public record PlacementGain(long inOrder, long inOrderBound, Bound bound) {}
