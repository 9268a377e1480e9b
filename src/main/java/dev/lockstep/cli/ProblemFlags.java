package dev.lockstep.cli;

import dev.lockstep.workflow.Request;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin for the flags that complete a network and a collective: parameters, faults and the model. */
final class ProblemFlags {
    static final String NETWORK = "A spec such as mesh:4x4, torus:8x8x8, hypercube:5 or kautz:3,2, or a network file.";
    static final String COLLECTIVE = "broadcast, allgather, scatter, gather, alltoall, shift:Q, pairs:FILE, reduce,"
            + " reduce-scatter or allreduce.";

    @Mixin
    CollectiveFlags parameters = new CollectiveFlags();

    @Option(names = "--fail-link", paramLabel = "A-B", description = "Remove the link between two nodes. Repeatable.")
    List<String> failedLinks = new ArrayList<>();

    @Option(names = "--fail-node", paramLabel = "NODES", description = "Remove nodes and their links. Repeatable.")
    List<String> failedNodes = new ArrayList<>();

    @Mixin
    ModelFlags model = new ModelFlags();

    Request request(String network, String collective) {
        return new Request(network, collective, parameters.options(), failedLinks, failedNodes, model.options());
    }
}
