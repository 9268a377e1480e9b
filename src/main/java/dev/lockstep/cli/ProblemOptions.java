package dev.lockstep.cli;

import dev.lockstep.schedule.Problem;
import dev.lockstep.workflow.ProblemRequest;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The mixin for {@code NETWORK COLLECTIVE}, with the collective's parameters, the faults and the model. */
final class ProblemOptions {
    @Parameters(index = "0", paramLabel = "NETWORK", description = ProblemFlags.NETWORK)
    String network = "";

    @Parameters(
            index = "1",
            paramLabel = "COLLECTIVE",
            completionCandidates = CompletionCandidates.Kinds.class,
            description = ProblemFlags.COLLECTIVE)
    String collective = "";

    @Mixin
    ProblemFlags flags = new ProblemFlags();

    @Mixin
    MessageFlags message = new MessageFlags();

    ProblemRequest request() {
        return flags.request(network, collective, message);
    }

    /** The problem, which is refused if it has no schedule or is too large. */
    Problem problem(Consumer<String> notes) {
        Problem problem = request().resolve(notes);
        problem.requireSolvable();
        return problem;
    }
}
