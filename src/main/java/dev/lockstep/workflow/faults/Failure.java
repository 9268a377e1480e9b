package dev.lockstep.workflow.faults;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Problem;
import dev.lockstep.workflow.ProblemRequest;
import java.util.List;

/** The loss of a node, or of one link between two nodes. */
public sealed interface Failure {
    /** The problem that is left. It is refused if there is none, as when the root has failed. */
    Problem apply(Problem intact);

    /** As in {@code link 0-1} and {@code node 5}. */
    String describe(Network network);

    /** A node with all its links. */
    record NodeFailure(int node) implements Failure {
        @Override
        public Problem apply(Problem intact) {
            return ProblemRequest.after(
                    intact, List.of(), List.of(intact.network().name(node)));
        }

        @Override
        public String describe(Network network) {
            return "node " + network.name(node);
        }
    }

    /** A channel each way or, where none leads back, a single one. */
    record LinkFailure(int from, int to) implements Failure {
        /** The link that joins two neighbours, whichever is named first. */
        static LinkFailure between(Network network, int one, int other) {
            boolean forward = network.lanes(one, other) > 0 && (one < other || network.lanes(other, one) == 0);
            return forward ? new LinkFailure(one, other) : new LinkFailure(other, one);
        }

        @Override
        public Problem apply(Problem intact) {
            Network network = intact.network();
            return ProblemRequest.after(intact, List.of(network.name(from) + "<->" + network.name(to)), List.of());
        }

        @Override
        public String describe(Network network) {
            return "link " + network.name(from) + (network.lanes(to, from) > 0 ? "-" : "->") + network.name(to);
        }
    }
}
