package dev.lockstep.format.export.plan;

import dev.lockstep.format.export.plan.BufferPosition.RankBuffer;
import dev.lockstep.format.export.plan.RankOperation.Action;
import dev.lockstep.schedule.Model;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * Stands in for the schedule's clock. A send waits for the rank's messages that the schedule finishes before it on its
 * first channel, and a receive for those on its last channel; likewise on the ports, if they are limited. Messages in
 * progress on one such channel then overlap in the schedule too, so they fit there together. O(m log m) for m messages,
 * with O(m) edges.
 */
final class Pacing {
    private static final int PORTS = -1;
    private static final BufferPosition NOWHERE = new BufferPosition(RankBuffer.INPUT, 0);

    /** The channel to or from a neighbour, or the ports. Under half duplex both directions count as outward. */
    private record SharedResource(int neighbour, boolean outward) {}

    private Pacing() {}

    static RankPlan apply(RankPlan plan, Model model) {
        Map<SharedResource, List<RankOperation>> users = new LinkedHashMap<>();
        for (RankOperation operation : plan.operations()) {
            if (operation.action().isMessage()) {
                resources(operation, model)
                        .forEach(resource -> users.computeIfAbsent(resource, unused -> new ArrayList<>())
                                .add(operation));
            }
        }
        List<RankOperation> operations = new ArrayList<>(plan.operations());
        users.values().forEach(messages -> order(messages, operations));
        return new RankPlan(plan.inputs(), plan.outputs(), plan.ownPiece(), plan.scratch(), operations);
    }

    private static List<SharedResource> resources(RankOperation message, Model model) {
        boolean sends = message.action() == Action.SEND;
        SharedResource channel = new SharedResource(
                sends ? message.transfer().afterSender() : message.transfer().beforeReceiver(),
                sends || model.duplex() == Model.Duplex.HALF);
        return model.allPorts() ? List.of(channel) : List.of(channel, new SharedResource(PORTS, sends));
    }

    /** A gate is an operation that completes only when all messages that have ended by its step have. */
    private static void order(List<RankOperation> messages, List<RankOperation> operations) {
        Queue<RankOperation> ending = new ArrayDeque<>(
                messages.stream().sorted(Comparator.comparingInt(Pacing::end)).toList());
        RankOperation gate = null;
        for (RankOperation message : messages) {
            List<RankOperation> ended = new ArrayList<>();
            while (end(ending.element()) <= message.step()) {
                ended.add(ending.remove());
            }
            if (!ended.isEmpty()) {
                RankOperation earlier = gate;
                if (earlier != null
                        && ended.stream().noneMatch(other -> other.after().contains(earlier))) {
                    ended.add(earlier);
                }
                gate = ended.get(0);
                if (ended.size() > 1) {
                    gate = new RankOperation(Action.WAIT, message.step(), null, NOWHERE, NOWHERE, 0);
                    gate.after().addAll(ended);
                    operations.add(gate);
                }
            }
            if (gate != null) {
                message.after().add(gate);
            }
        }
    }

    private static int end(RankOperation message) {
        return message.action() == Action.SEND
                ? message.transfer().released()
                : message.transfer().usable();
    }
}
