package dev.lockstep.workflow.faults;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Settings;
import dev.lockstep.workflow.Evolution;
import dev.lockstep.workflow.ValidatedResult;
import java.util.ArrayList;
import java.util.List;

/** What a search finds after a failure. */
public sealed interface FailureImpact {
    /**
     * A schedule that the validator has passed.
     *
     * @param time its length, in the unit of the model
     * @param vcs the virtual channels that it needs, which without barriers may be more than the problem has
     * @param memoryLimited whether the search stopped for lack of memory
     */
    record Scheduled(long time, long bound, int vcs, boolean memoryLimited) implements FailureImpact {
        public boolean optimal() {
            return time == bound;
        }
    }

    /** The collective cannot be carried out any more. */
    record Fatal(String reason) implements FailureImpact {}

    /** Refuses a model that no damaged network has. */
    static void requireAdaptable(Model model) {
        if (model.routing() == Model.Routing.DIMENSION_ORDER) {
            throw new InputException("--routing dimension-order cannot go round a failure: use minimal or any");
        }
    }

    /** Searches from scratch, with nothing failed. */
    static Scheduled none(Problem problem, Settings settings, Monitor monitor) {
        ValidatedResult result = Evolution.run(problem, settings, monitor);
        return new Scheduled(
                result.outcome().time(),
                result.bound().time(),
                result.schedule().model().vcs(),
                result.outcome().memoryLimited());
    }

    /** Searches from scratch on what the failure leaves. */
    static FailureImpact of(Failure failure, Problem intact, Settings settings, Monitor monitor) {
        requireAdaptable(intact.model());
        if (failure instanceof Failure.NodeFailure lost
                && lost.node() == intact.collective().root()) {
            return new Fatal("it is the root");
        }
        try {
            Problem damaged = failure.apply(intact);
            List<String> cut = firstCutOff(damaged);
            return cut.isEmpty()
                    ? none(damaged, settings, monitor)
                    : new Fatal("no path leads from '" + cut.get(0) + "' to '" + cut.get(1) + "'");
        } catch (InputException nothingLeft) {
            return new Fatal(String.valueOf(nothingLeft.getMessage()));
        }
    }

    /** The names of a sender and of a receiver that it cannot reach, or none. */
    private static List<String> firstCutOff(Problem problem) {
        Network network = problem.network();
        Distances distances = network.distances();
        List<String> names = new ArrayList<>();
        problem.collective().forEachPair((sender, receiver, pieces) -> {
            if (names.isEmpty() && !distances.reaches(sender, receiver)) {
                names.addAll(List.of(network.name(sender), network.name(receiver)));
            }
        });
        return names;
    }
}
