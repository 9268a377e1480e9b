package dev.lockstep.search.spread;

import java.util.BitSet;

/** What a draft passes on besides its transfers. The arrays and sets are shared between drafts and never change. */
final class Genes {
    private static final int[] NOTHING = {};

    /** The paths that the draft may have. */
    final Paths paths;
    /** Those of them that its local search tries. More freedom than a problem needs makes the search worse. */
    final Paths tried;
    /** The terminal at the root of each tree. */
    final int[] roots;
    /** What the local search has learnt: how hard each demand is to place. Empty before the first search. */
    final int[] weights;
    /** The most hops that a transfer may have in each step. Empty for no limit. */
    final int[] mostHops;
    /** The demands that are still where an earlier schedule had them, if the draft should stay close to one. */
    final BitSet kept;

    Genes(Paths paths, int[] roots) {
        this(paths, paths, roots, NOTHING, NOTHING, new BitSet());
    }

    private Genes(Paths paths, Paths tried, int[] roots, int[] weights, int[] mostHops, BitSet kept) {
        this.paths = paths;
        this.tried = tried;
        this.roots = roots;
        this.weights = weights;
        this.mostHops = mostHops;
        this.kept = kept;
    }

    Genes withPaths(Paths other) {
        return new Genes(other, other, roots, weights, mostHops, kept);
    }

    Genes trying(Paths other) {
        return new Genes(paths, other, roots, weights, mostHops, kept);
    }

    Genes withRoots(int[] other) {
        return new Genes(paths, tried, other, weights, mostHops, kept);
    }

    Genes withWeights(int[] other) {
        return new Genes(paths, tried, roots, other, mostHops, kept);
    }

    Genes withoutWeights() {
        return withWeights(NOTHING);
    }

    Genes withMostHops(int[] other) {
        return new Genes(paths, tried, roots, weights, other, kept);
    }

    Genes withAnyHops() {
        return withMostHops(NOTHING);
    }

    Genes keeping(BitSet other) {
        return new Genes(paths, tried, roots, weights, mostHops, other);
    }

    boolean loyal() {
        return !kept.isEmpty();
    }

    int mostHops(int step) {
        return mostHops.length == 0 ? Integer.MAX_VALUE : mostHops[step];
    }
}
