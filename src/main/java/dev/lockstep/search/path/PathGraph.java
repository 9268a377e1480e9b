package dev.lockstep.search.path;

import dev.lockstep.network.Network;
import dev.lockstep.search.kernel.RoutingRule;
import java.util.Arrays;

/**
 * The allowed paths of one demand as an acyclic graph, built when the demand is to be placed.
 *
 * <p>A state is a node and a phase after some number of hops; every path ends in the one state {@link #SINK}. States
 * are numbered breadth first, so edges lead to higher states or to the sink. The edges into a state form a list through
 * {@code earlier}.
 *
 * <p>A search keeps returning to the same few demands, so recent graphs stay in the arrays, one behind the other, each
 * numbered from its own base. They are all forgotten when they pass a fixed size: no table of paths exists.
 */
final class PathGraph {
    static final int SINK = 0;
    static final int SOURCE = 1;
    static final int NO_EDGE = -1;

    private static final int MAX_KEPT_EDGES = 1 << 15;
    private static final int SLOT_BITS = 11;
    /** A slot holds a pair of nodes, its graph's two bases, and its numbers of states and edges. */
    private static final int SLOT = 5;

    private final Network network;
    private final RoutingRule rule;
    /** By node and phase, the newest state for them, which may be left over from an earlier layer or graph. */
    private final int[] newest;

    private final int[] slots = new int[SLOT << SLOT_BITS];

    private int[] nodes = new int[64];
    private int[] phases = new int[64];
    private int[] lastEdges = new int[64];
    private int stateBase;
    private int states;
    private int keptStates;

    private int[] tails = new int[64];
    private int[] channels = new int[64];
    private int[] earlier = new int[64];
    private int edgeBase;
    private int edges;
    private int keptEdges;

    PathGraph(RoutingRule rule) {
        network = rule.network();
        this.rule = rule;
        newest = new int[network.nodes() * rule.phases()];
    }

    /** Makes this the graph of a pair of nodes. */
    void select(int sender, int receiver) {
        int pair = 1 + sender * network.nodes() + receiver;
        int slot = SLOT * ((pair * 0x9E3779B1) >>> (Integer.SIZE - SLOT_BITS));
        if (slots[slot] == pair) {
            stateBase = slots[slot + 1];
            edgeBase = slots[slot + 2];
            states = slots[slot + 3];
            edges = slots[slot + 4];
            return;
        }
        if (keptEdges + keptStates > MAX_KEPT_EDGES) {
            Arrays.fill(slots, 0);
            keptStates = 0;
            keptEdges = 0;
        }
        build(sender, receiver);
        slots[slot] = pair;
        slots[slot + 1] = stateBase;
        slots[slot + 2] = edgeBase;
        slots[slot + 3] = states;
        slots[slot + 4] = edges;
    }

    private void build(int sender, int receiver) {
        stateBase = keptStates;
        edgeBase = keptEdges;
        states = 0;
        edges = 0;
        addState(receiver, 0);
        addState(sender, 0);
        int hopsLeft = sender == receiver ? 0 : rule.hops(sender, 0, receiver) + rule.slack();
        for (int layer = SOURCE; layer < states && hopsLeft > 0; hopsLeft--) {
            int nextLayer = states;
            for (int state = layer; state < nextLayer; state++) {
                expand(state, nextLayer, hopsLeft);
            }
            layer = nextLayer;
        }
        keptStates += states;
        keptEdges += edges;
    }

    private void expand(int state, int nextLayer, int hopsLeft) {
        int sender = node(SOURCE);
        int receiver = node(SINK);
        int before = phases[stateBase + state];
        int end = network.firstOut(node(state) + 1);
        for (int channel = network.firstOut(node(state)); channel < end; channel++) {
            int next = network.to(channel);
            int phase = rule.phaseAfter(before, channel, receiver);
            if (phase != RoutingRule.BARRED && rule.hops(next, phase, receiver) < hopsLeft && next != sender) {
                addEdge(state, channel, next == receiver ? SINK : stateFor(next, phase, nextLayer));
            }
        }
    }

    private int stateFor(int node, int phase, int layer) {
        int key = phase * network.nodes() + node;
        int state = newest[key];
        if (state < layer || state >= states || node(state) != node || phases[stateBase + state] != phase) {
            state = addState(node, phase);
            newest[key] = state;
        }
        return state;
    }

    private int addState(int node, int phase) {
        int at = stateBase + states;
        if (at == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * at);
            phases = Arrays.copyOf(phases, 2 * at);
            lastEdges = Arrays.copyOf(lastEdges, 2 * at);
        }
        nodes[at] = node;
        phases[at] = phase;
        lastEdges[at] = NO_EDGE;
        return states++;
    }

    private void addEdge(int tail, int channel, int head) {
        int at = edgeBase + edges;
        if (at == tails.length) {
            tails = Arrays.copyOf(tails, 2 * at);
            channels = Arrays.copyOf(channels, 2 * at);
            earlier = Arrays.copyOf(earlier, 2 * at);
        }
        tails[at] = tail;
        channels[at] = channel;
        earlier[at] = lastEdgeInto(head);
        lastEdges[stateBase + head] = edges++;
    }

    int states() {
        return states;
    }

    int edges() {
        return edges;
    }

    /** The state to price after this one: each in turn, and the sink last. */
    int nextState(int state) {
        return state + 1 < states ? state + 1 : SINK;
    }

    int node(int state) {
        return nodes[stateBase + state];
    }

    int lastEdgeInto(int state) {
        return lastEdges[stateBase + state];
    }

    /** The edge before this one into the same state, or {@link #NO_EDGE}. */
    int earlier(int edge) {
        return earlier[edgeBase + edge];
    }

    int tail(int edge) {
        return tails[edgeBase + edge];
    }

    int channel(int edge) {
        return channels[edgeBase + edge];
    }
}
