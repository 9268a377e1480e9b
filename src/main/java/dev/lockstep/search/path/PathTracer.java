package dev.lockstep.search.path;

import static dev.lockstep.search.kernel.SearchState.IMPOSSIBLE;
import static dev.lockstep.search.path.PathGraph.NO_EDGE;
import static dev.lockstep.search.path.PathGraph.SINK;
import static dev.lockstep.search.path.PathGraph.SOURCE;

import dev.lockstep.search.kernel.Quotient;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.Timing;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Walks back through a priced {@link PathGraph} to the cheapest route that is delivered at a given time.
 *
 * <p>The prices cannot see that a route may not visit a node twice, nor claim two cells of one orbit. Where that can
 * happen the walk backtracks, trying each edge at most once.
 */
final class PathTracer {
    private final Timing timing;
    private final Resources resources;
    private final Quotient quotient;
    private final PathGraph graph;
    private final PathPricing pricing;
    private final SplittableRandom random;
    private final boolean mayCollide;
    private final boolean[] visited;
    private boolean[] tried = new boolean[0];

    PathTracer(SearchSpace space, PathGraph graph, PathPricing pricing, SplittableRandom random) {
        timing = space.timing();
        resources = space.instance().resources();
        quotient = space.quotient();
        this.graph = graph;
        this.pricing = pricing;
        this.random = random;
        mayCollide = quotient.subgroup().order() > 1;
        visited = new boolean[space.network().nodes()];
    }

    /** Fills an empty route, and says whether there is one. */
    boolean trace(int delivery, Route route) {
        if (tried.length < graph.edges()) {
            tried = new boolean[2 * graph.edges()];
        }
        Arrays.fill(tried, 0, graph.edges(), false);
        eject(graph.node(SINK), delivery, route);
        boolean found = graph.edges() == 0 ? leave(SOURCE, delivery, route) : enter(SINK, delivery, route);
        route.reverse();
        return found;
    }

    /** Finds the way into a state that is reached at some time. */
    private boolean enter(int state, int arrival, Route route) {
        int size = route.size();
        boolean found = false;
        visited[graph.node(state)] = true;
        while (!found) {
            int edge = cheapestEdge(state, arrival, route);
            if (edge == NO_EDGE) {
                break;
            }
            tried[edge] = true;
            int time = arrival - timing.delay(graph.channel(edge));
            route.add(graph.channel(edge), time);
            if (pricing.ownPort(edge) != Resources.NO_PORT) {
                route.add(pricing.ownPort(edge), time);
            }
            found = leave(graph.tail(edge), time, route);
            if (!found) {
                route.truncate(size);
            }
        }
        visited[graph.node(state)] = false;
        return found;
    }

    /** Finds the way to a state that is left at some time. */
    private boolean leave(int state, int time, Route route) {
        int node = graph.node(state);
        if (state != SOURCE && !timing.relaysAt(node)) {
            return enter(state, time, route);
        }
        addCheapestPort(resources.firstInjection(node), resources.firstInjection(node + 1), time, route);
        if (state == SOURCE) {
            return true;
        }
        int arrival = cheapestArrival(state, time);
        eject(node, arrival, route);
        return enter(state, arrival, route);
    }

    private int cheapestEdge(int state, int arrival, Route route) {
        int best = NO_EDGE;
        int minCost = IMPOSSIBLE;
        int ties = 0;
        for (int edge = graph.lastEdgeInto(state); edge != NO_EDGE; edge = graph.earlier(edge)) {
            int time = arrival - timing.delay(graph.channel(edge));
            int cost = time < 0 ? IMPOSSIBLE : pricing.through(edge, time);
            if (cost > minCost
                    || cost >= IMPOSSIBLE
                    || tried[edge]
                    || visited[graph.node(graph.tail(edge))]
                    || (mayCollide && collides(graph.channel(edge), time, route))) {
                continue;
            }
            ties = cost < minCost ? 1 : ties + 1;
            minCost = cost;
            best = ties == 1 || random.nextInt(ties) == 0 ? edge : best;
        }
        return best;
    }

    private int cheapestArrival(int state, int departure) {
        int[] ejection = pricing.ejection(graph.node(state));
        int best = 0;
        int minCost = Integer.MAX_VALUE;
        int first = random.nextInt(departure);
        for (int i = 0; i < departure; i++) {
            int time = first + i < departure ? first + i : first + i - departure;
            for (int edge = graph.lastEdgeInto(state); edge != NO_EDGE; edge = graph.earlier(edge)) {
                if (pricing.through(edge, time) + ejection[time] < minCost) {
                    minCost = pricing.through(edge, time) + ejection[time];
                    best = time;
                }
            }
        }
        return best;
    }

    private boolean collides(int channel, int time, Route route) {
        for (int i = 0; i < route.size(); i++) {
            if (quotient.collide(channel, time, route.element(i), route.time(i))) {
                return true;
            }
        }
        return false;
    }

    private void eject(int terminal, int time, Route route) {
        addCheapestPort(resources.firstEjection(terminal), resources.firstEjection(terminal + 1), time, route);
    }

    private void addCheapestPort(int first, int end, int time, Route route) {
        int best = first;
        for (int port = first + 1; port < end; port++) {
            best = pricing.cost(port, time) < pricing.cost(best, time) ? port : best;
        }
        if (first < end) {
            route.add(best, time);
        }
    }
}
