package dev.lockstep.search.route;

import static dev.lockstep.search.route.PathGraph.NO_EDGE;
import static dev.lockstep.search.route.PathGraph.SINK;
import static dev.lockstep.search.route.PathGraph.SOURCE;

import dev.lockstep.schedule.Model.Switching;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Walks back through a priced {@link PathGraph} to the cheapest route that is delivered in a given step.
 *
 * <p>The prices cannot see that a route may not visit a node twice, nor claim two cells of one orbit. Where that can
 * happen the walk backtracks, trying each edge at most once.
 */
final class Tracer {
    private final Instance instance;
    private final Quotient quotient;
    private final PathGraph graph;
    private final Pricing pricing;
    private final SplittableRandom random;
    private final boolean mayCollide;
    private final boolean[] visited;
    private boolean[] tried = new boolean[0];

    Tracer(Genes genes, PathGraph graph, Pricing pricing, SplittableRandom random) {
        instance = genes.instance();
        quotient = genes.quotient();
        this.graph = graph;
        this.pricing = pricing;
        this.random = random;
        mayCollide = quotient.subgroup().order() > 1 && instance.switching() != Switching.TDM;
        visited = new boolean[instance.network().nodes()];
    }

    /** Fills an empty route, and says whether there is one. */
    boolean trace(int step, Route route) {
        if (tried.length < graph.edges()) {
            tried = new boolean[2 * graph.edges()];
        }
        Arrays.fill(tried, 0, graph.edges(), false);
        eject(graph.node(SINK), step, route);
        boolean found = graph.edges() == 0
                ? leave(SOURCE, step, route)
                : enter(SINK, instance.switching() == Switching.TDM ? step - 1 : step, route);
        route.reverse();
        return found;
    }

    /** Finds the way into a state by a channel that is taken in a step. */
    private boolean enter(int state, int step, Route route) {
        int size = route.size();
        boolean found = false;
        visited[graph.node(state)] = true;
        while (!found) {
            int edge = cheapestEdge(state, step, route);
            if (edge == NO_EDGE) {
                break;
            }
            tried[edge] = true;
            route.add(graph.channel(edge), step);
            found = leave(graph.tail(edge), step, route);
            if (!found) {
                route.truncate(size);
            }
        }
        visited[graph.node(state)] = false;
        return found;
    }

    /** Finds the way to a state that is left in a step. */
    private boolean leave(int state, int step, Route route) {
        int node = graph.node(state);
        if (state == SOURCE || instance.relaysAt(node)) {
            claimPort(instance.firstInjection(node), instance.firstInjection(node + 1), step, route);
        }
        if (state == SOURCE) {
            return true;
        }
        if (!instance.relaysAt(node)) {
            return enter(state, instance.switching() == Switching.TDM ? step - 1 : step, route);
        }
        int arrival = cheapestArrival(state, step);
        eject(node, arrival, route);
        return enter(state, arrival, route);
    }

    private int cheapestEdge(int state, int step, Route route) {
        int best = NO_EDGE;
        int least = Rows.IMPOSSIBLE;
        int ties = 0;
        for (int edge = graph.lastEdgeInto(state); edge != NO_EDGE; edge = graph.earlier(edge)) {
            int cost = pricing.through(edge, step);
            if (cost > least
                    || cost >= Rows.IMPOSSIBLE
                    || tried[edge]
                    || visited[graph.node(graph.tail(edge))]
                    || (mayCollide && collides(graph.channel(edge), step, route))) {
                continue;
            }
            ties = cost < least ? 1 : ties + 1;
            least = cost;
            best = ties == 1 || random.nextInt(ties) == 0 ? edge : best;
        }
        return best;
    }

    private int cheapestArrival(int state, int departure) {
        int[] ejection = pricing.ejection(graph.node(state));
        int best = 0;
        int least = Integer.MAX_VALUE;
        int start = random.nextInt(departure);
        for (int i = 0; i < departure; i++) {
            int step = start + i < departure ? start + i : start + i - departure;
            for (int edge = graph.lastEdgeInto(state); edge != NO_EDGE; edge = graph.earlier(edge)) {
                if (pricing.through(edge, step) + ejection[step] < least) {
                    least = pricing.through(edge, step) + ejection[step];
                    best = step;
                }
            }
        }
        return best;
    }

    private boolean collides(int channel, int step, Route route) {
        int resource = quotient.resource(channel);
        for (int i = 0; i < route.size(); i++) {
            if (route.step(i) == step && quotient.resource(route.element(i)) == resource) {
                return true;
            }
        }
        return false;
    }

    private void eject(int terminal, int step, Route route) {
        claimPort(instance.firstEjection(terminal), instance.firstEjection(terminal + 1), step, route);
    }

    private void claimPort(int first, int end, int step, Route route) {
        int best = first;
        for (int port = first + 1; port < end; port++) {
            best = pricing.cost(port, step) < pricing.cost(best, step) ? port : best;
        }
        if (first < end) {
            route.add(best, step);
        }
    }
}
