package dev.lockstep.experiment.plan;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Problem;
import dev.lockstep.workflow.faults.Failure;
import dev.lockstep.workflow.faults.FailureClass;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Spells out {@code fail-link: each} and {@code fail-node: each}, as one case for each symmetric class of failures. */
final class FaultSweep {
    private FaultSweep() {}

    static List<CaseOptions> expand(CaseOptions options, FileResolver folders, Consumer<String> notes) {
        if (isEach(options, CaseKey.FAIL_LINK) && isEach(options, CaseKey.FAIL_NODE)) {
            throw new InputException("fail-link and fail-node cannot both be 'each': give them two items of cases");
        }
        CaseKey key = isEach(options, CaseKey.FAIL_LINK) ? CaseKey.FAIL_LINK : CaseKey.FAIL_NODE;
        if (!isEach(options, key)) {
            return List.of(options);
        }
        Problem intact = options.without(key).problem(folders, notes);
        intact.requireSolvable();
        List<CaseOptions> cases = new ArrayList<>();
        for (FailureClass alike : FailureClass.of(intact)) {
            Failure failure = alike.first();
            boolean root =
                    failure.equals(new Failure.NodeFailure(intact.collective().root()));
            if (root || failure instanceof Failure.LinkFailure != (key == CaseKey.FAIL_LINK)) {
                continue;
            }
            CaseOptions damaged =
                    options.with(key, failure.describe(intact.network()).split(" ", 2)[1]);
            try {
                failure.apply(intact).requireSolvable();
                cases.add(damaged);
            } catch (InputException e) {
                notes.accept("left out " + damaged.only(CaseKey::ofProblem) + ", which has no schedule");
            }
        }
        if (cases.isEmpty()) {
            throw new InputException("no such failure leaves " + intact.network() + " a schedule: remove " + key);
        }
        return cases;
    }

    private static boolean isEach(CaseOptions options, CaseKey key) {
        return Names.fold(options.get(key)).equals("each");
    }
}
