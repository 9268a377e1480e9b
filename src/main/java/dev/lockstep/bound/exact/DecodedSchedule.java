package dev.lockstep.bound.exact;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Collects decoded transfers into a schedule, and gives them lanes where the lowest free one might not do. */
final class DecodedSchedule {
    private final Problem problem;
    private final Network network;
    private final boolean slotted;
    private final List<List<Transfer>> steps;
    /** By the two nodes of a hop and the step, the lanes given out. */
    private final Map<List<Integer>, Integer> taken = new HashMap<>();

    DecodedSchedule(Problem problem, int length) {
        this.problem = problem;
        network = problem.network();
        slotted = StepRules.of(problem).hopDelay() > 0;
        steps = Stream.<List<Transfer>>generate(ArrayList::new).limit(length).toList();
    }

    void add(int step, Transfer transfer) {
        boolean sharedLanes = problem.model().duplex() == Duplex.HALF;
        steps.get(step).add(sharedLanes ? withLanes(step, transfer) : transfer);
    }

    Schedule schedule() {
        if (!slotted) {
            return new Schedule(
                    problem, steps.stream().filter(step -> !step.isEmpty()).toList());
        }
        List<List<Transfer>> slots = steps.stream().dropWhile(List::isEmpty).toList();
        return new Schedule(problem, slots.subList(0, new Schedule(problem, slots).length()));
    }

    /** Under half duplex the direction with more lanes takes them from the top, so the two meet as late as they can. */
    private Transfer withLanes(int step, Transfer transfer) {
        int[] lanes = new int[transfer.hops()];
        boolean parallel = false;
        for (int hop = 0; hop < lanes.length; hop++) {
            int from = transfer.node(hop);
            int to = transfer.node(hop + 1);
            int own = network.lanes(from, to);
            int oncoming = network.lanes(to, from);
            int earlier = taken.merge(List.of(from, to, slotted ? step + hop : step), 1, Integer::sum) - 1;
            boolean fromTop = own > oncoming || (own == oncoming && from > to);
            lanes[hop] = fromTop ? own - 1 - earlier : earlier;
            parallel |= own > 1;
        }
        return parallel ? transfer.withLanes(lanes) : transfer;
    }
}
