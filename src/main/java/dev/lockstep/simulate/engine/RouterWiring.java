package dev.lockstep.simulate.engine;

import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * The wires and port numbers of a network's routers. A wire is anything that carries flits: the channels keep their
 * ids, then come the injection ports, then the ejection ports. Each wire has a port number at either end, which orders
 * the round-robin arbiters: on a grid of single links 2d faces up dimension d and 2d + 1 down; elsewhere ports follow the channel ids;
 * a terminal's come last.
 */
public final class RouterWiring {
    /** The bits of a virtual channel's number. */
    static final int VC_BITS = 6;

    static final int VC_MASK = (1 << VC_BITS) - 1;

    /** Exceeds every port number and every wire. Round-robin pointers count modulo this. */
    static final int PORT_RANGE = 1 << 20;

    /** Exceeds the port numbers of any grid, even one with many dimensions of size 1. */
    private static final int GRID_PORTS = 1 << 16;

    private final Network network;
    private final int vcs;
    private final boolean halfDuplex;
    private final int[] firstInjection;
    private final int[] firstEjection;
    private final int[] arrivalIndex;
    private final int[] inputPort;
    private final int[] outputPort;

    /** Gives each node {@code ports} injection and ejection ports, but no more than it has channels that way. */
    public RouterWiring(Network network, int ports, int vcs, boolean halfDuplex) {
        this.network = network;
        this.vcs = vcs;
        this.halfDuplex = halfDuplex;
        firstInjection = layOut(network.nodes(), network.channels(), ports, network::outDegree);
        firstEjection = layOut(network.nodes(), firstInjection[network.nodes()], ports, network::inDegree);
        arrivalIndex = new int[network.channels()];
        inputPort = new int[firstEjection[network.nodes()]];
        Arrays.setAll(inputPort, wire -> wire < network.channels() ? wire : wire + GRID_PORTS);
        outputPort = inputPort.clone();
        for (int node = 0; node < network.nodes(); node++) {
            for (int i = 0; i < network.inDegree(node); i++) {
                arrivalIndex[network.inChannel(node, i)] = i;
            }
        }
        if (network.merged().channels() == network.channels()) {
            network.grid().ifPresent(this::numberByDimension);
        }
    }

    private static int[] layOut(int nodes, int start, int ports, IntUnaryOperator degree) {
        int[] first = new int[nodes + 1];
        first[0] = start;
        for (int node = 0; node < nodes; node++) {
            first[node + 1] = first[node] + Math.max(1, Math.min(ports, degree.applyAsInt(node)));
        }
        return first;
    }

    private void numberByDimension(Grid grid) {
        for (int channel = 0; channel < network.channels(); channel++) {
            int from = network.from(channel);
            int dimension = grid.nextDimension(from, network.to(channel));
            int down = grid.neighbour(from, dimension, 1) == network.to(channel) ? 0 : 1;
            outputPort[channel] = 2 * dimension + down;
            inputPort[channel] = 2 * dimension + 1 - down;
        }
    }

    public Network network() {
        return network;
    }

    public int vcs() {
        return vcs;
    }

    public int wires() {
        return inputPort.length;
    }

    /** A node's injection ports run from this wire up to {@code injection(node + 1)}. */
    public int injection(int node) {
        return firstInjection[node];
    }

    /** A node's ejection ports run from this wire up to {@code ejection(node + 1)}. */
    public int ejection(int node) {
        return firstEjection[node];
    }

    /** The injection port that belongs to a channel, where each has its own. */
    public int injectionFor(int channel) {
        int node = network.from(channel);
        return firstInjection[node] + channel - network.firstOut(node);
    }

    /** The ejection port that belongs to a channel, where each has its own. */
    public int ejectionFor(int channel) {
        return firstEjection[network.to(channel)] + arrivalIndex[channel];
    }

    boolean halfDuplex() {
        return halfDuplex;
    }

    /** The wire that shares this one's capacity, or -1. */
    int halfDuplexOpposite(int wire) {
        return halfDuplex && wire < network.channels() ? network.opposite(wire) : -1;
    }

    int inputPort(int wire) {
        return inputPort[wire];
    }

    int outputPort(int wire) {
        return outputPort[wire];
    }
}
