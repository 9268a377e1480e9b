package dev.lockstep.search.route;

import dev.lockstep.network.Network;
import java.util.Arrays;

/**
 * The allowed paths of one demand as an acyclic graph, rebuilt for each placement so that no table of paths exists.
 *
 * <p>A state is a node and a phase after some number of hops; every path ends in the one state {@link #SINK}. States
 * and edges are numbered breadth first, so all edges into a state come before the edges out of it. The edges into a
 * state form a list through {@code earlier}.
 */
final class PathGraph {
    static final int SINK = 0;
    static final int SOURCE = 1;
    static final int NO_EDGE = -1;

    private final Network network;
    private final PathRule rule;
    private final int slack;
    /** By node and phase, the newest state for them, which may be left over from an earlier layer or graph. */
    private final int[] newest;

    private int[] nodes = new int[64];
    private int[] phases = new int[64];
    private int[] lastEdges = new int[64];
    private int states;
    private int[] tails = new int[64];
    private int[] heads = new int[64];
    private int[] channels = new int[64];
    private int[] earlier = new int[64];
    private int edges;

    PathGraph(Genes genes) {
        network = genes.instance().network();
        rule = genes.rule();
        slack = genes.slack();
        newest = new int[network.nodes() * rule.phases()];
    }

    void build(int sender, int receiver) {
        states = 0;
        edges = 0;
        addState(receiver, 0);
        addState(sender, 0);
        int hopsLeft = sender == receiver ? 0 : rule.hops(sender, 0, receiver) + slack;
        for (int layer = SOURCE; layer < states && hopsLeft > 0; hopsLeft--) {
            int nextLayer = states;
            for (int state = layer; state < nextLayer; state++) {
                expand(state, nextLayer, hopsLeft);
            }
            layer = nextLayer;
        }
    }

    private void expand(int state, int nextLayer, int hopsLeft) {
        int receiver = nodes[SINK];
        int end = network.firstOut(nodes[state] + 1);
        for (int channel = network.firstOut(nodes[state]); channel < end; channel++) {
            int next = network.to(channel);
            int phase = rule.after(phases[state], channel, receiver);
            if (phase != PathRule.BARRED && rule.hops(next, phase, receiver) < hopsLeft && next != nodes[SOURCE]) {
                addEdge(state, channel, next == receiver ? SINK : stateFor(next, phase, nextLayer));
            }
        }
    }

    private int stateFor(int node, int phase, int layer) {
        int key = phase * network.nodes() + node;
        int state = newest[key];
        if (state < layer || state >= states || nodes[state] != node || phases[state] != phase) {
            state = addState(node, phase);
            newest[key] = state;
        }
        return state;
    }

    private int addState(int node, int phase) {
        if (states == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * states);
            phases = Arrays.copyOf(phases, 2 * states);
            lastEdges = Arrays.copyOf(lastEdges, 2 * states);
        }
        nodes[states] = node;
        phases[states] = phase;
        lastEdges[states] = NO_EDGE;
        return states++;
    }

    private void addEdge(int tail, int channel, int head) {
        if (edges == tails.length) {
            tails = Arrays.copyOf(tails, 2 * edges);
            heads = Arrays.copyOf(heads, 2 * edges);
            channels = Arrays.copyOf(channels, 2 * edges);
            earlier = Arrays.copyOf(earlier, 2 * edges);
        }
        tails[edges] = tail;
        heads[edges] = head;
        channels[edges] = channel;
        earlier[edges] = lastEdges[head];
        lastEdges[head] = edges++;
    }

    int states() {
        return states;
    }

    int edges() {
        return edges;
    }

    int node(int state) {
        return nodes[state];
    }

    int lastEdgeInto(int state) {
        return lastEdges[state];
    }

    /** The edge before this one into the same state, or {@link #NO_EDGE}. */
    int earlier(int edge) {
        return earlier[edge];
    }

    int tail(int edge) {
        return tails[edge];
    }

    int head(int edge) {
        return heads[edge];
    }

    int channel(int edge) {
        return channels[edge];
    }
}
