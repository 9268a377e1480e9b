package dev.lockstep.search.path;

import static dev.lockstep.search.path.PathGraph.NO_EDGE;
import static dev.lockstep.search.path.PathGraph.SINK;
import static dev.lockstep.search.path.PathGraph.SOURCE;

import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.SearchState;
import dev.lockstep.search.kernel.Timing;
import java.util.Arrays;

/**
 * Prices all paths of a {@link PathGraph} at all times with one dynamic programme, in O(edges * steps).
 *
 * <p>A state's row holds, for each time, the least cost of being there ready to take the next channel. A hop shifts a row
 * by its delay. A relay adds its ports, and between them takes a running minimum, since a chunk may wait there.
 */
final class PathPricing {
    private final Timing timing;
    private final Resources resources;
    private final PathGraph graph;

    /** By element, the live costs of its cells. */
    private final int[][] costs;

    private final int[] zeros;
    private final int[] cheapestPort;
    private final int[] single;
    private int[][] rows = new int[0][];

    PathPricing(SearchState state, PathGraph graph) {
        SearchSpace space = state.space();
        timing = space.timing();
        resources = space.instance().resources();
        this.graph = graph;
        costs = new int[resources.elements()][];
        Arrays.setAll(
                costs, element -> state.reservations().costs(space.quotient().resource(element)));
        zeros = new int[state.steps()];
        cheapestPort = new int[state.steps()];
        single = new int[state.steps()];
    }

    /** Fills the rows, and returns that of the sink: the cost of a delivery at each time. */
    int[] price() {
        reserveRows();
        System.arraycopy(injection(graph.node(SOURCE)), 0, rows[SOURCE], 0, zeros.length);
        for (int state = graph.nextState(SOURCE); state != SINK; state = graph.nextState(state)) {
            reach(state);
            if (timing.relaysAt(graph.node(state))) {
                relay(graph.node(state), rows[state]);
            }
        }
        if (graph.edges() > 0) {
            reach(SINK);
        }
        int[] delivery = rows[graph.edges() == 0 ? SOURCE : SINK];
        addPort(delivery, ejection(graph.node(SINK)));
        return delivery;
    }

    /** The least cost of a path whose last edge is this one, claimed at some time. */
    int through(int edge, int time) {
        int port = ownPort(edge);
        return rows[graph.tail(edge)][time]
                + costs[graph.channel(edge)][time]
                + (port == Resources.NO_PORT ? 0 : costs[port][time]);
    }

    /** The port that an edge needs beside its channel, or {@link Resources#NO_PORT}. */
    int ownPort(int edge) {
        return graph.tail(edge) == SOURCE ? resources.ownPort(graph.channel(edge)) : Resources.NO_PORT;
    }

    int cost(int element, int time) {
        return costs[element][time];
    }

    /** The cost of a terminal's cheapest ejection port by time. It is valid until the next call. */
    int[] ejection(int terminal) {
        return cheapestPort(resources.firstEjection(terminal), resources.firstEjection(terminal + 1));
    }

    private int[] injection(int terminal) {
        return cheapestPort(resources.firstInjection(terminal), resources.firstInjection(terminal + 1));
    }

    /** Most states have one or two edges, which take a single loop. */
    private void reach(int state) {
        if (!timing.hasEvenDelays() || resources.ownPort(0) != Resources.NO_PORT) {
            reachEdgeByEdge(state);
            return;
        }
        int[] row = rows[state];
        int last = graph.lastEdgeInto(state);
        int edge = graph.earlier(last);
        if (edge == NO_EDGE) {
            CostRows.sum(row, rows[graph.tail(last)], costs[graph.channel(last)]);
        } else {
            CostRows.lowerSum(
                    row,
                    rows[graph.tail(last)],
                    costs[graph.channel(last)],
                    rows[graph.tail(edge)],
                    costs[graph.channel(edge)]);
            for (edge = graph.earlier(edge); edge != NO_EDGE; edge = graph.earlier(edge)) {
                CostRows.lowerToSum(row, rows[graph.tail(edge)], costs[graph.channel(edge)]);
            }
        }
        CostRows.delay(row, timing.hopDelay());
    }

    private void reachEdgeByEdge(int state) {
        Arrays.fill(rows[state], SearchState.IMPOSSIBLE);
        for (int edge = graph.lastEdgeInto(state); edge != NO_EDGE; edge = graph.earlier(edge)) {
            int port = ownPort(edge);
            CostRows.sum(
                    single,
                    port == Resources.NO_PORT ? rows[graph.tail(edge)] : costs[port],
                    costs[graph.channel(edge)]);
            CostRows.delay(single, timing.delay(graph.channel(edge)));
            CostRows.lowerToSum(rows[state], single, zeros);
        }
    }

    private void relay(int terminal, int[] row) {
        addPort(row, ejection(terminal));
        CostRows.minOfEarlier(row);
        addPort(row, injection(terminal));
    }

    private void addPort(int[] row, int[] portCosts) {
        if (resources.hasPorts()) {
            CostRows.sum(row, row, portCosts);
        }
    }

    private int[] cheapestPort(int first, int end) {
        if (end - first <= 1) {
            return end == first ? zeros : costs[first];
        }
        CostRows.sum(cheapestPort, costs[first], zeros);
        for (int port = first + 1; port < end; port++) {
            CostRows.lowerToSum(cheapestPort, costs[port], zeros);
        }
        return cheapestPort;
    }

    private void reserveRows() {
        int known = rows.length;
        if (known < graph.states()) {
            rows = Arrays.copyOf(rows, graph.states());
            for (int state = known; state < rows.length; state++) {
                rows[state] = new int[zeros.length];
            }
        }
    }
}
