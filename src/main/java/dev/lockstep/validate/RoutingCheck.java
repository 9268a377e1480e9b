package dev.lockstep.validate;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Transfer;

/** The validator's own form of the routing rule. Whether a hop is allowed depends only on its ends and the sink. */
record RoutingCheck(Network network, Routing routing) {
    boolean allows(int from, int to, int sink) {
        if (routing == Routing.ANY) {
            return true;
        }
        Distances distances = network.distances();
        if (distances.between(to, sink) != distances.between(from, sink) - 1) {
            return false;
        }
        if (routing == Routing.MINIMAL) {
            return true;
        }
        Grid grid = network.grid().orElseThrow();
        int dimension = grid.nextDimension(from, sink);
        return grid.coordinate(from, dimension) != grid.coordinate(to, dimension);
    }

    /** The first hop of a transfer that is not allowed on the way to a sink, or -1. */
    int firstForbiddenHop(Transfer transfer, int sink) {
        for (int hop = 0; hop < transfer.hops(); hop++) {
            if (!allows(transfer.node(hop), transfer.node(hop + 1), sink)) {
                return hop;
            }
        }
        return -1;
    }
}
