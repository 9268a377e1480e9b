package dev.lockstep.search.kernel;

import java.util.Arrays;

/** A reusable buffer for the routes that place one demand: those of any relays that it needs, and last its own. */
public final class Move {
    private Route[] routes = {new Route()};
    private int size;

    public void clear() {
        size = 0;
    }

    /** Appends an empty route, for the caller to fill. */
    public Route add(int demand, int member) {
        if (size == routes.length) {
            routes = Arrays.copyOf(routes, size + 1);
            routes[size] = new Route();
        }
        routes[size].reset(demand, member);
        return routes[size++];
    }

    public int size() {
        return size;
    }

    public Route route(int index) {
        return routes[index];
    }
}
