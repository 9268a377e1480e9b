package dev.lockstep.search.tree.construction;

import dev.lockstep.network.Network;
import dev.lockstep.search.kernel.Occupancy;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.RoutingRule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.Timing;
import dev.lockstep.search.tree.Direction;
import dev.lockstep.search.tree.TreeDemands;
import java.util.BitSet;

/**
 * Collects the transfers of trees that all have one direction, on their own clock. Tree c carries <em>chunk</em> c. A
 * path is given as its channels from the child to the parent.
 */
final class TreeBuilder {
    final TreeDemands trees;
    final Network network;
    final Timing timing;
    final RoutingRule rule;
    final Resources resources;
    final Occupancy occupancy;

    /** From a child to its parent, and back. */
    final Direction up;

    final Direction down;
    final int terminals;
    final int chunks;
    final boolean backward;

    private final SearchSpace space;
    private final Route route = new Route();
    private RouteTable routes;

    TreeBuilder(SearchSpace space, PathChoice paths) {
        this.space = space;
        trees = TreeDemands.in(space);
        network = space.network();
        timing = space.timing();
        rule = paths.narrow(space.widestRule());
        resources = space.instance().resources();
        occupancy = new Occupancy(space.instance());
        backward = trees.isBackward(0);
        up = trees.problem().up(backward);
        down = trees.problem().down(backward);
        terminals = network.terminals();
        chunks = trees.pieces();
        routes = space.emptyTable();
    }

    boolean mustReach(int chunk, int terminal) {
        return trees.mustReach(chunk, backward, terminal);
    }

    /** Fills a buffer with the route that brings a chunk to a terminal, and says whether there is one. */
    boolean read(int chunk, int terminal, Route into) {
        return routes.read(trees.demand(chunk, terminal), into);
    }

    /** Ports are taken lowest first, so the last one says whether any is left. */
    boolean hasFreePort(Direction.Ports ports, int terminal, int time) {
        return ports.first(terminal) == ports.end(terminal) || occupancy.isFree(ports.end(terminal) - 1, time);
    }

    /** How many more transfers a terminal can be the anchor of at some time, as far as its ports go. */
    int room(Direction direction, int terminal, int time) {
        int room = direction.capacity(terminal);
        for (int port = direction.anchorPorts().first(terminal);
                port < direction.anchorPorts().end(terminal);
                port++) {
            room -= occupancy.isFree(port, time) ? 0 : 1;
        }
        return room;
    }

    /** Adds a transfer over free cells. */
    void add(int chunk, int child, int start, int[] path, int hops) {
        int parent = up.farEnd(path[hops - 1]);
        int time = start;
        route.reset(trees.demand(chunk, child), 0);
        occupancy.addFirstFree(route, up.farPorts().first(parent), up.farPorts().end(parent), time);
        for (int hop = hops - 1; hop >= 0; hop--) {
            route.add(path[hop], time);
            time += timing.delay(path[hop]);
        }
        occupancy.addFirstFree(
                route, up.anchorPorts().first(child), up.anchorPorts().end(child), time);
        add(route);
    }

    void add(Route free) {
        occupancy.take(free, 0);
        routes.write(free);
    }

    /** Reverses the order of the steps, for a construction that has worked from the last to the first. */
    void reverseSteps() {
        routes = routes.edited(reversed -> {
            reversed.shift(0, steps() - 1 - 2 * reversed.start());
            return true;
        });
    }

    int steps() {
        return occupancy.steps();
    }

    /** The routes on the schedule's clock, without the relays that serve nobody. */
    RouteTable finishRoutes() {
        RouteTable timed = !backward
                ? routes
                : routes.edited(mirrored -> {
                    mirrored.mirror(timing, steps());
                    return true;
                });
        if (trees.reachesAll()) {
            return timed;
        }
        BitSet needed = new BitSet();
        for (int demand = 0; demand < trees.count(); demand++) {
            for (int ancestor = demand;
                    trees.isRequired(demand) && !needed.get(ancestor) && timed.read(ancestor, route);
                    ancestor = trees.parent(route)) {
                needed.set(ancestor);
            }
        }
        return timed.edited(kept -> needed.get(kept.demand()));
    }

    PartialSchedule finish() {
        return PartialSchedule.complete(space, finishRoutes(), steps());
    }
}
