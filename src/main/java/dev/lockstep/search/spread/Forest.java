package dev.lockstep.search.spread;

import java.util.Arrays;

/**
 * The shape and timing of the trees during a local search. Every array is indexed by demand, and the children of a
 * demand form a doubly linked list. A demand that has lost its place may still have children.
 */
final class Forest {
    static final int NONE = -1;
    static final int NEVER = Integer.MAX_VALUE;

    private final int[] starts;
    private final int[] readies;
    private final int[] parents;
    private final int[] firstChildren;
    private final int[] nextSiblings;
    private final int[] previousSiblings;

    Forest(Trees trees, int[] roots) {
        starts = new int[trees.demands()];
        readies = new int[starts.length];
        parents = new int[starts.length];
        firstChildren = new int[starts.length];
        nextSiblings = new int[starts.length];
        previousSiblings = new int[starts.length];
        Arrays.fill(readies, NEVER);
        Arrays.fill(firstChildren, NONE);
        for (int tree = 0; tree < trees.count; tree++) {
            readies[tree * trees.terminals + roots[tree]] = 0;
        }
    }

    /** From when a terminal can send the chunk on: 0 at the root, {@link #NEVER} if it has no place. */
    int ready(int demand) {
        return readies[demand];
    }

    boolean isRoot(int demand) {
        return readies[demand] == 0;
    }

    boolean isPlaced(int demand) {
        return readies[demand] > 0 && readies[demand] < NEVER;
    }

    int start(int demand) {
        return starts[demand];
    }

    int parent(int demand) {
        return parents[demand];
    }

    int firstChild(int demand) {
        return firstChildren[demand];
    }

    int nextSibling(int demand) {
        return nextSiblings[demand];
    }

    void attach(int demand, int parent, int start, int ready) {
        starts[demand] = start;
        readies[demand] = ready;
        parents[demand] = parent;
        int next = firstChildren[parent];
        nextSiblings[demand] = next;
        previousSiblings[demand] = NONE;
        if (next != NONE) {
            previousSiblings[next] = demand;
        }
        firstChildren[parent] = demand;
    }

    void detach(int demand) {
        readies[demand] = NEVER;
        int next = nextSiblings[demand];
        int previous = previousSiblings[demand];
        if (previous == NONE) {
            firstChildren[parents[demand]] = next;
        } else {
            nextSiblings[previous] = next;
        }
        if (next != NONE) {
            previousSiblings[next] = previous;
        }
    }
}
