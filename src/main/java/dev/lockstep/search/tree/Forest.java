package dev.lockstep.search.tree;

import dev.lockstep.search.kernel.DemandPool;
import dev.lockstep.search.kernel.Demands;
import dev.lockstep.search.kernel.Precedence;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.Timing;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * The shape and timing of the trees during a local search, on each tree's own clock. A transfer never starts before a
 * placed parent is ready. An evicted demand leaves its subtree standing, since it may find a new place in time for it. A
 * relay is dropped with its last child, and takes its children with it.
 *
 * <p>Every array is indexed by demand, and the children of a demand form a doubly linked list.
 */
final class Forest implements Precedence {
    /** When a terminal without a route is ready. */
    static final int NEVER = Integer.MAX_VALUE;

    private final TreeDemands trees;
    private final Timing timing;
    private final int steps;
    private final int[] starts;
    private final int[] readies;
    private final int[] parents;
    private final int[] firstChildren;
    private final int[] nextSiblings;
    private final int[] previousSiblings;

    /** Relays that may have lost their route or their last child. */
    private final DemandPool changedRelays;

    Forest(TreeDemands trees, int steps) {
        this.trees = trees;
        this.steps = steps;
        timing = trees.problem().timing();
        starts = new int[trees.count()];
        readies = new int[starts.length];
        parents = new int[starts.length];
        firstChildren = new int[starts.length];
        nextSiblings = new int[starts.length];
        previousSiblings = new int[starts.length];
        changedRelays = new DemandPool(starts.length);
        Arrays.setAll(readies, demand -> trees.isRoot(demand) ? 0 : NEVER);
        Arrays.fill(firstChildren, Demands.NONE);
    }

    /** From when a terminal can send the chunk on: 0 at the root, {@link #NEVER} without a route. */
    int ready(int demand) {
        return readies[demand];
    }

    int start(int demand) {
        return starts[demand];
    }

    int firstChild(int demand) {
        return firstChildren[demand];
    }

    int nextSibling(int demand) {
        return nextSiblings[demand];
    }

    /** The first child of the same root in the twin tree, if a demand is the root of an allreduce. */
    int firstTwinChild(int demand) {
        return trees.hasTwins() && readies[demand] == 0
                ? firstChildren[trees.demand(trees.twin(trees.tree(demand)), trees.terminal(demand))]
                : Demands.NONE;
    }

    /**
     * Whether a root would pass a sum on before its last part is in, with a transfer to a terminal and one of the twin tree.
     * The clocks of twins run from opposite ends, so the two starts must add up to the length. Less will do between the root and one and the same terminal, as long as each of the two sends before it has the other's transfer: they then swap their partial sums, if the root has a part to give and a use for the sum.
     */
    boolean overlapsAtRoot(int terminal, int start, int latency, int twinChild) {
        int overlap = steps - 1 + timing.turnaround() - start - starts[twinChild];
        int root = trees.terminal(parents[twinChild]);
        boolean swap = !timing.isInTicks()
                && trees.terminal(twinChild) == terminal
                && trees.mustReach(trees.tree(twinChild), true, root)
                && trees.mustReach(trees.tree(twinChild), false, root);
        return overlap > (swap ? latency + readies[twinChild] - starts[twinChild] - 1 : 0);
    }

    @Override
    public void findConflicts(Route route, IntConsumer conflicts) {
        int parent = trees.parent(route);
        int start = ownStart(route);
        int ready = ownReady(route);
        if (readies[parent] > start && readies[parent] != NEVER) {
            conflicts.accept(parent);
        }
        for (int child = firstChildren[route.demand()]; child != Demands.NONE; child = nextSiblings[child]) {
            if (starts[child] < ready) {
                conflicts.accept(child);
            }
        }
        for (int twin = firstTwinChild(parent); twin != Demands.NONE; twin = nextSiblings[twin]) {
            if (overlapsAtRoot(trees.terminal(route.demand()), start, ready - start, twin)) {
                conflicts.accept(twin);
            }
        }
    }

    @Override
    public void placed(Route route) {
        int demand = route.demand();
        int parent = trees.parent(route);
        starts[demand] = ownStart(route);
        readies[demand] = ownReady(route);
        parents[demand] = parent;
        int next = firstChildren[parent];
        nextSiblings[demand] = next;
        previousSiblings[demand] = Demands.NONE;
        if (next != Demands.NONE) {
            previousSiblings[next] = demand;
        }
        firstChildren[parent] = demand;
        noteChange(demand);
    }

    @Override
    public void removed(int demand) {
        readies[demand] = NEVER;
        int next = nextSiblings[demand];
        int previous = previousSiblings[demand];
        if (previous == Demands.NONE) {
            firstChildren[parents[demand]] = next;
        } else {
            nextSiblings[previous] = next;
        }
        if (next != Demands.NONE) {
            previousSiblings[next] = previous;
        }
        noteChange(demand);
    }

    @Override
    public int nextUseless() {
        while (changedRelays.size() > 0) {
            int relay = changedRelays.get(changedRelays.size() - 1);
            changedRelays.remove(relay);
            boolean placed = readies[relay] != NEVER;
            if (placed != (firstChildren[relay] != Demands.NONE)) {
                return placed ? relay : firstChildren[relay];
            }
        }
        return Demands.NONE;
    }

    private void noteChange(int demand) {
        noteIfRelay(demand);
        noteIfRelay(parents[demand]);
    }

    private void noteIfRelay(int demand) {
        if (readies[demand] != 0 && !trees.isRequired(demand)) {
            changedRelays.add(demand);
        }
    }

    private int ownStart(Route route) {
        return trees.isBackward(trees.tree(route.demand())) ? steps - 1 - timing.end(route) : route.start();
    }

    private int ownReady(Route route) {
        return ownStart(route) + timing.end(route) - route.start() + timing.turnaround();
    }
}
