package dev.lockstep.search.route;

import static dev.lockstep.search.route.PathGraph.NO_EDGE;
import static dev.lockstep.search.route.PathGraph.SINK;
import static dev.lockstep.search.route.PathGraph.SOURCE;

import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.search.genome.Cells;
import java.util.Arrays;

/**
 * Prices all paths of a {@link PathGraph} in all steps with one dynamic programme, in O(edges * steps).
 *
 * <p>A state's row holds, for each step, the least cost of being there ready to take the next channel in that step. The
 * three kinds of switching differ only in what passing a node does to a row: nothing, a delay of one slot, or a wait
 * of any length between two ports.
 */
final class Pricing {
    private final Instance instance;
    private final PathGraph graph;
    /** By element, the live costs of its cells. */
    private final int[][] costs;

    private final int[] zeros;
    private final int[] cheapestPort;
    private int[][] rows = new int[0][];

    Pricing(Quotient quotient, Cells cells, PathGraph graph) {
        instance = quotient.instance();
        this.graph = graph;
        costs = new int[instance.elements()][];
        Arrays.setAll(costs, element -> cells.costs(quotient.resource(element)));
        zeros = new int[cells.steps()];
        cheapestPort = new int[cells.steps()];
    }

    /** Fills the rows, and returns that of the sink: the cost of a delivery in each step. */
    int[] price() {
        reserveRows();
        System.arraycopy(injection(graph.node(SOURCE)), 0, rows[SOURCE], 0, zeros.length);
        for (int state = graph.after(SOURCE); state != SINK; state = graph.after(state)) {
            reach(state);
            pass(graph.node(state), rows[state]);
        }
        if (graph.edges() > 0) {
            reach(SINK);
        }
        int[] delivery = rows[graph.edges() == 0 ? SOURCE : SINK];
        if (instance.switching() == Switching.TDM) {
            Rows.delay(delivery);
        }
        add(delivery, ejection(graph.node(SINK)));
        return delivery;
    }

    /** The least cost of a path whose last edge is this one, taken in a step. */
    int through(int edge, int step) {
        return rows[graph.tail(edge)][step] + costs[graph.channel(edge)][step];
    }

    int cost(int element, int step) {
        return costs[element][step];
    }

    /** The cost of a terminal's cheapest ejection port by step. It is valid until the next call. */
    int[] ejection(int terminal) {
        return ports(instance.firstEjection(terminal), instance.firstEjection(terminal + 1));
    }

    private int[] injection(int terminal) {
        return ports(instance.firstInjection(terminal), instance.firstInjection(terminal + 1));
    }

    /** Most states have one or two edges, which take a single loop. */
    private void reach(int state) {
        int[] row = rows[state];
        int last = graph.lastEdgeInto(state);
        int edge = graph.earlier(last);
        if (edge == NO_EDGE) {
            Rows.sum(row, rows[graph.tail(last)], costs[graph.channel(last)]);
            return;
        }
        Rows.lowerSum(
                row,
                rows[graph.tail(last)],
                costs[graph.channel(last)],
                rows[graph.tail(edge)],
                costs[graph.channel(edge)]);
        for (edge = graph.earlier(edge); edge != NO_EDGE; edge = graph.earlier(edge)) {
            Rows.lowerToSum(row, rows[graph.tail(edge)], costs[graph.channel(edge)]);
        }
    }

    private void pass(int node, int[] row) {
        if (instance.switching() == Switching.TDM) {
            Rows.delay(row);
        } else if (instance.relaysAt(node)) {
            add(row, ejection(node));
            Rows.await(row);
            add(row, injection(node));
        }
    }

    private void add(int[] row, int[] more) {
        if (instance.hasPorts()) {
            Rows.sum(row, row, more);
        }
    }

    private int[] ports(int first, int end) {
        if (end - first <= 1) {
            return end == first ? zeros : costs[first];
        }
        Rows.sum(cheapestPort, costs[first], zeros);
        for (int port = first + 1; port < end; port++) {
            Rows.lowerToSum(cheapestPort, costs[port], zeros);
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
