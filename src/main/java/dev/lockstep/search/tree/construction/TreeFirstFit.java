package dev.lockstep.search.tree.construction;

import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.tree.TreeDemands;

/**
 * Completes the trees of a builder. Each terminal that a tree lacks joins it over a shortest path, with each leg as early as it fits.
 */
final class TreeFirstFit {
    private final TreeBuilder builder;
    private final TreeDemands trees;
    private final Route route = new Route();
    private final int[] choices;

    /** The channels from a terminal up to its tree. */
    private final int[] walk;

    TreeFirstFit(TreeBuilder builder) {
        this.builder = builder;
        trees = builder.trees;
        choices = new int[builder.network.channels()];
        walk = new int[builder.network.nodes()];
    }

    /** Each chunk can leave its root from the time of its release. In a hurry it takes linear time. */
    void complete(int[] releases, boolean hurry) {
        for (int demand = 0; demand < trees.count(); demand++) {
            if (trees.isRequired(demand)) {
                join(trees.tree(demand), trees.terminal(demand), releases[trees.tree(demand)], hurry);
            }
        }
    }

    private void join(int chunk, int terminal, int release, boolean hurry) {
        int hops = 0;
        int node = terminal;
        while (node != trees.root(chunk) && !(node < builder.terminals && builder.read(chunk, node, route))) {
            int count = builder.up.listNearer(builder.rule, node, trees.root(chunk), choices);
            walk[hops] = builder.occupancy.leastLoaded(choices, count, 0);
            node = builder.up.farEnd(walk[hops++]);
        }
        int ready = node == trees.root(chunk) ? release : readyAfter(route);
        while (hops > 0) {
            route.reset(0, 0);
            builder.occupancy.addLeastLoaded(
                    route,
                    builder.up.farPorts().first(node),
                    builder.up.farPorts().end(node),
                    0);
            int time = 0;
            do {
                route.add(walk[--hops], time);
                time += builder.timing.delay(walk[hops]);
                node = builder.down.farEnd(walk[hops]);
            } while (node >= builder.terminals || (hops > 0 && trees.isDirect(chunk)));
            builder.occupancy.addLeastLoaded(
                    route,
                    builder.up.anchorPorts().first(node),
                    builder.up.anchorPorts().end(node),
                    time);
            route.setDemand(trees.demand(chunk, node));
            route.shift(
                    0,
                    hurry
                            ? builder.occupancy.lateFit(route, 0, ready)
                            : builder.occupancy.earliestFit(route, 0, ready));
            builder.add(route);
            ready = readyAfter(route);
        }
    }

    private int readyAfter(Route placed) {
        return builder.timing.end(placed) + builder.timing.turnaround();
    }
}
