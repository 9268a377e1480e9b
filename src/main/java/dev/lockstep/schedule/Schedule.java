package dev.lockstep.schedule;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Switching;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A sequence of steps, each a set of transfers, for a problem. Nothing here says that it is valid. */
public record Schedule(Problem problem, List<List<Transfer>> steps) {
    public Schedule {
        steps = steps.stream().map(List::copyOf).toList();
    }

    public Network network() {
        return problem.network();
    }

    public Collective collective() {
        return problem.collective();
    }

    public Model model() {
        return problem.model();
    }

    public Schedule withModel(Model other) {
        return new Schedule(problem.withModel(other), steps);
    }

    /** The number of steps. Under TDM it is the number of slots up to and including the last ejection. */
    public int length() {
        if (model().switching() != Switching.TDM) {
            return steps.size();
        }
        int slots = 0;
        for (int slot = 0; slot < steps.size(); slot++) {
            for (Transfer transfer : steps.get(slot)) {
                slots = Math.max(slots, slot + transfer.hops() + 1);
            }
        }
        return slots;
    }

    public int transfers() {
        return steps.stream().mapToInt(List::size).sum();
    }

    /** How many transfers an earlier schedule over the same node ids lacks in that step. Lanes and VCs do not count. */
    public int changesFrom(Schedule earlier) {
        int changes = 0;
        for (int step = 0; step < steps.size(); step++) {
            Map<Transfer, Integer> unmatched = new HashMap<>();
            if (step < earlier.steps.size()) {
                earlier.steps
                        .get(step)
                        .forEach(transfer -> unmatched.merge(withoutLanesAndVcs(transfer), 1, Integer::sum));
            }
            for (Transfer transfer : steps.get(step)) {
                changes += unmatched.merge(withoutLanesAndVcs(transfer), -1, Integer::sum) < 0 ? 1 : 0;
            }
        }
        return changes;
    }

    private static Transfer withoutLanesAndVcs(Transfer transfer) {
        return transfer.withVcs(null).withLanes(null);
    }
}
