package dev.lockstep.workflow.compare.rival;

import java.util.List;

/**
 * A send between two terminals in a round. Rounds only order the sends, and may be negative.
 *
 * @param path its nodes; empty if the network's own routing decides
 */
record Edge(int round, int sender, int receiver, List<Integer> path) {
    Edge(int round, int sender, int receiver) {
        this(round, sender, receiver, List.of());
    }

    Edge delayed(int rounds) {
        return new Edge(round + rounds, sender, receiver, path);
    }

    /** The same send the other way, and as far before round 0 as this one is after it. */
    Edge reversed() {
        return new Edge(-1 - round, /* sender= */ receiver, /* receiver= */ sender);
    }
}
