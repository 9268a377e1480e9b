package dev.lockstep.search.spread;

/** What ties the twin trees of an allreduce together: the transfers at their common root, in a draft of some length. */
record Rivals(Trees trees, Forest forest, int steps) {
    /** The first child of the same root in the twin tree, if a demand is the root of an allreduce. */
    int first(int demand) {
        if (!trees.twinned() || !forest.isRoot(demand)) {
            return Forest.NONE;
        }
        return forest.firstChild(trees.twin(demand / trees.terminals) * trees.terminals + demand % trees.terminals);
    }

    /**
     * Whether a root would pass a sum on before its last part is in. The clocks of twins run from opposite ends, so
     * the two starts must add up to the length. One less will do between the root and one and the same terminal:
     * they then swap their partial sums in one step, if the root has a part to give and a use for the sum.
     */
    boolean clash(int terminal, int start, int rival) {
        int overlap = steps - start - forest.start(rival);
        int root = forest.parent(rival) % trees.terminals;
        boolean swap = trees.lag == 0
                && rival % trees.terminals == terminal
                && trees.required(true, root)
                && trees.required(false, root);
        return overlap > (swap ? 1 : 0);
    }
}
