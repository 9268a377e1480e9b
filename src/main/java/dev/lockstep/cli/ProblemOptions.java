package dev.lockstep.cli;

import dev.lockstep.schedule.Problem;
import dev.lockstep.workflow.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The mixin for {@code NETWORK COLLECTIVE}, with the collective's parameters, the faults and the model. */
final class ProblemOptions {
    @Parameters(
            index = "0",
            paramLabel = "NETWORK",
            description = "A spec such as mesh:4x4, torus:8x8x8, hypercube:5 or kautz:3,2, or a network file.")
    String network = "";

    @Parameters(
            index = "1",
            paramLabel = "COLLECTIVE",
            completionCandidates = Choices.Kinds.class,
            description = "broadcast, allgather, scatter, gather, alltoall, shift:Q, pairs:FILE, reduce,"
                    + " reduce-scatter or allreduce.")
    String collective = "";

    @Mixin
    CollectiveFlags parameters = new CollectiveFlags();

    @Option(names = "--fail-link", paramLabel = "A-B", description = "Remove the link between two nodes. Repeatable.")
    List<String> failedLinks = new ArrayList<>();

    @Option(names = "--fail-node", paramLabel = "NODES", description = "Remove nodes and their links. Repeatable.")
    List<String> failedNodes = new ArrayList<>();

    @Mixin
    ModelFlags model = new ModelFlags();

    Request request() {
        return new Request(network, collective, parameters.options(), failedLinks, failedNodes, model.options());
    }

    /** The problem, which is refused if it has no schedule or is too large. */
    Problem problem(Consumer<String> notes) {
        Problem problem = request().resolve(notes);
        problem.requireSolvable();
        return problem;
    }
}
