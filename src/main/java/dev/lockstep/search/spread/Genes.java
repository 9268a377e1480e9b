package dev.lockstep.search.spread;

/** What a draft passes on besides its transfers. The arrays are shared between drafts and never change. */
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
    /** Whether the draft descends from an earlier schedule that it should stay close to. */
    final boolean loyal;

    Genes(Paths paths, int[] roots) {
        this(paths, paths, roots, NOTHING, NOTHING, false);
    }

    private Genes(Paths paths, Paths tried, int[] roots, int[] weights, int[] mostHops, boolean loyal) {
        this.paths = paths;
        this.tried = tried;
        this.roots = roots;
        this.weights = weights;
        this.mostHops = mostHops;
        this.loyal = loyal;
    }

    Genes withPaths(Paths other) {
        return new Genes(other, other, roots, weights, mostHops, loyal);
    }

    Genes trying(Paths other) {
        return new Genes(paths, other, roots, weights, mostHops, loyal);
    }

    Genes withRoots(int[] other) {
        return new Genes(paths, tried, other, weights, mostHops, loyal);
    }

    Genes withWeights(int[] other) {
        return new Genes(paths, tried, roots, other, mostHops, loyal);
    }

    Genes withoutWeights() {
        return withWeights(NOTHING);
    }

    Genes withMostHops(int[] other) {
        return new Genes(paths, tried, roots, weights, other, loyal);
    }

    Genes withAnyHops() {
        return withMostHops(NOTHING);
    }

    Genes loyalTo(int[] keptWeights) {
        return new Genes(paths, tried, roots, keptWeights, mostHops, true);
    }

    int mostHops(int step) {
        return mostHops.length == 0 ? Integer.MAX_VALUE : mostHops[step];
    }
}
