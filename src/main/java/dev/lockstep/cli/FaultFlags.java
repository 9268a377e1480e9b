package dev.lockstep.cli;

import dev.lockstep.network.Network;
import dev.lockstep.workflow.ProblemRequest;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The mixin for failed links and nodes. */
final class FaultFlags {
    @Option(
            names = "--fail-link",
            order = 30,
            paramLabel = "A-B",
            description = "Remove the link between two nodes. Repeatable.")
    List<String> links = new ArrayList<>();

    @Option(
            names = "--fail-node",
            order = 31,
            paramLabel = "NODES",
            description = "Remove nodes and their links. Repeatable.")
    List<String> nodes = new ArrayList<>();

    /** What is left of a network. */
    Network apply(Network intact) {
        return ProblemRequest.damaged(intact, links, nodes);
    }
}
