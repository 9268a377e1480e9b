package dev.lockstep.bound.capacity;

import dev.lockstep.network.Network;
import java.util.stream.IntStream;

/** With the channels or against them. */
public enum Traversal {
    FORWARD,
    BACKWARD;

    public Traversal opposite() {
        return this == FORWARD ? BACKWARD : FORWARD;
    }

    public int degree(Network network, int node) {
        return this == FORWARD ? network.outDegree(node) : network.inDegree(node);
    }

    /** One of the channels that lead on from a node, for an index below its degree. */
    public int channel(Network network, int node, int index) {
        return this == FORWARD ? network.firstOut(node) + index : network.inChannel(node, index);
    }

    public IntStream channels(Network network, int node) {
        return IntStream.range(0, degree(network, node)).map(index -> channel(network, node, index));
    }

    /** The node to which a channel leads. */
    public int end(Network network, int channel) {
        return this == FORWARD ? network.to(channel) : network.from(channel);
    }

    /** The node from which a channel leads. */
    public int start(Network network, int channel) {
        return opposite().end(network, channel);
    }
}
