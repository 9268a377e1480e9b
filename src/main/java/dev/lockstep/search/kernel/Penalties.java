package dev.lockstep.search.kernel;

import java.util.Arrays;
import java.util.BitSet;

/**
 * What local search has learnt, and passes on. A demand's <em>weight</em> counts how often it had to be placed. A
 * resource's <em>toll</em> grows with the evictions from it, like a history cost in PathFinder. A <em>pinned</em> demand
 * is where an earlier schedule had it. Only a {@link SearchState} changes penalties, in a copy of its own.
 */
public final class Penalties {
    /** Every weight is 1, and there are no tolls or pins. */
    public static final Penalties NONE = pinning(new BitSet());

    final int[] weights;
    final int[] tolls;
    final BitSet pins;

    private Penalties(int[] weights, int[] tolls, BitSet pins) {
        this.weights = weights;
        this.tolls = tolls;
        this.pins = pins;
    }

    public static Penalties pinning(BitSet demands) {
        return new Penalties(new int[0], new int[0], demands);
    }

    /** A copy with an entry for each demand and each resource, and none above a limit. */
    Penalties copy(int demands, int resources, int maxWeight, int maxToll) {
        int[] ownWeights = Arrays.copyOf(weights, demands);
        int[] ownTolls = Arrays.copyOf(tolls, resources);
        Arrays.setAll(ownWeights, demand -> Math.max(1, Math.min(maxWeight, ownWeights[demand])));
        Arrays.setAll(ownTolls, resource -> Math.min(maxToll, ownTolls[resource]));
        return new Penalties(ownWeights, ownTolls, (BitSet) pins.clone());
    }

    /** The larger the weights and tolls are, the less a move adds to them, so a factor above 1 cools the search. */
    public Penalties scaled(double factor) {
        return new Penalties(
                Arrays.stream(weights)
                        .map(weight -> (int) Math.ceil(weight * factor))
                        .toArray(),
                Arrays.stream(tolls).map(toll -> (int) (toll * factor)).toArray(),
                pins);
    }

    public double meanWeight() {
        return Arrays.stream(weights).average().orElse(1);
    }

    public int toll(int resource) {
        return resource < tolls.length ? tolls[resource] : 0;
    }

    public int pinCount() {
        return pins.cardinality();
    }
}
