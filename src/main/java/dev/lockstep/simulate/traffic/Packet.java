package dev.lockstep.simulate.traffic;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;

/** A message that a terminal creates in some cycle. */
public record Packet(long cycle, int source, int destination, int flits) {
    /** The node of that name, which is refused unless it can send and receive. */
    public static int terminal(Network network, String name) {
        int node = network.node(name);
        if (!network.isTerminal(node)) {
            throw new InputException("'" + name + "' is a switch, which only forwards: name a terminal");
        }
        return node;
    }
}
