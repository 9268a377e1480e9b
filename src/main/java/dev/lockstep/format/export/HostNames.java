package dev.lockstep.format.export;

import dev.lockstep.network.Network;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * What a host file and a SimGrid platform call a network's nodes. A host file gives spaces, colons and other marks a
 * meaning, so unless all names are plain, node i is called {@code node<i>}.
 */
final class HostNames {
    private final Map<String, String> byName = new HashMap<>();
    private final boolean plain;

    /** The network is numbered as its user stated it, whatever the placement. */
    HostNames(Network network) {
        plain = network.names().stream().allMatch(name -> name.matches("[A-Za-z0-9][A-Za-z0-9_.-]*"));
        for (int node = 0; node < network.nodes(); node++) {
            byName.put(network.name(node), plain ? network.name(node) : "node" + node);
        }
    }

    /** Whether each node keeps its name. */
    boolean arePlain() {
        return plain;
    }

    String of(String name) {
        return Objects.requireNonNull(byName.get(name));
    }

    /** Writes the host of each rank, one a line. */
    void writeHostFile(Network inRankOrder, Writer out) throws IOException {
        for (String name : inRankOrder.names().subList(0, inRankOrder.terminals())) {
            out.write(of(name) + "\n");
        }
    }
}
