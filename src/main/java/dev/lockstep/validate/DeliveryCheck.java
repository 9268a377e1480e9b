package dev.lockstep.validate;

import dev.lockstep.input.Names;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.ChunkIndex.Chunk;
import dev.lockstep.validate.Violation.Rule;
import dev.lockstep.validate.ViolationCollector.Detail;
import java.util.Arrays;
import java.util.List;

/**
 * Follows a shared or private chunk from its origin. A faulty transfer still counts as a delivery, so that one fault
 * is reported once and not again at everything that depends on it.
 */
final class DeliveryCheck implements ChunkIndex.ChunkCheck {
    private static final int NEVER = Integer.MAX_VALUE;

    private final TransferIndex index;
    private final ViolationCollector violations;
    private final RoutingCheck routingCheck;
    private final boolean checksWholeJourney;
    /** By node, the first step in which it may send the chunk. */
    private final int[] heldFrom;
    /** The same for a copy that has come all the way by hops that the routing rule allows towards the target. */
    private final int[] heldByAllowedRouteFrom;

    DeliveryCheck(TransferIndex index, ViolationCollector violations) {
        this.index = index;
        this.violations = violations;
        routingCheck = new RoutingCheck(index.network(), index.model().routing());
        checksWholeJourney =
                index.model().switching() == Switching.STORE_AND_FORWARD && routingCheck.routing() != Routing.ANY;
        heldFrom = new int[index.network().nodes()];
        Arrays.fill(heldFrom, NEVER);
        heldByAllowedRouteFrom = heldFrom.clone();
    }

    @Override
    public void check(Chunk chunk, int[] transfers) {
        heldFrom[chunk.origin()] = 0;
        for (int number : transfers) {
            int receiver = index.transfer(number).receiver();
            heldFrom[receiver] = Math.min(heldFrom[receiver], index.arrival(number) + 1);
        }
        boolean held = true;
        for (int number : transfers) {
            held &= checkHeld(chunk, number);
        }
        if (chunk.target() == ChunkIndex.ANY) {
            index.collective().receivers().forEach(receiver -> checkDelivered(chunk, receiver));
        } else if (checkDelivered(chunk, chunk.target()) && held && checksWholeJourney) {
            checkJourney(chunk, transfers);
        }
        reset(chunk.origin());
        for (int number : transfers) {
            reset(index.transfer(number).receiver());
        }
    }

    private void reset(int node) {
        heldFrom[node] = NEVER;
        heldByAllowedRouteFrom[node] = NEVER;
    }

    private boolean checkHeld(Chunk chunk, int number) {
        int sender = index.transfer(number).sender();
        if (heldFrom[sender] <= index.step(number)) {
            return true;
        }
        violations.addForTransfer(
                Rule.NOT_HELD,
                number,
                () -> "sends " + chunk.describe(index) + ", which " + index.name(sender)
                        + (heldFrom[sender] == NEVER
                                ? " never holds"
                                : " does not hold until " + index.stepName(heldFrom[sender] - 1) + " is over"),
                sender);
        return false;
    }

    private boolean checkDelivered(Chunk chunk, int receiver) {
        if (heldFrom[receiver] != NEVER) {
            return true;
        }
        violations.add(
                Rule.UNDELIVERED,
                ViolationCollector.NO_STEP,
                () -> new Detail(
                        "terminal " + index.name(receiver) + " never receives " + chunk.describe(index),
                        List.of(),
                        List.of(),
                        List.of(receiver, chunk.origin())));
        return false;
    }

    /**
     * One copy must reach the target by a route that the rule allows. Other copies are useless, and may go anywhere.
     */
    private void checkJourney(Chunk chunk, int[] transfers) {
        heldByAllowedRouteFrom[chunk.origin()] = 0;
        int firstOffRoute = -1;
        for (int number : transfers) {
            Transfer transfer = index.transfer(number);
            if (routingCheck.firstForbiddenHop(transfer, chunk.target()) >= 0) {
                firstOffRoute = firstOffRoute < 0 ? number : firstOffRoute;
            } else if (heldByAllowedRouteFrom[transfer.sender()] <= index.step(number)) {
                int receiver = transfer.receiver();
                heldByAllowedRouteFrom[receiver] = Math.min(heldByAllowedRouteFrom[receiver], index.step(number) + 1);
            }
        }
        if (heldByAllowedRouteFrom[chunk.target()] == NEVER) {
            int offRoute = firstOffRoute;
            violations.add(Rule.ROUTING, index.step(offRoute), () -> routingViolation(chunk, offRoute, transfers));
        }
    }

    private Detail routingViolation(Chunk chunk, int offRoute, int[] transfers) {
        return new Detail(
                "transfer " + index.describe(offRoute) + " takes " + chunk.describe(index) + " off its route, and "
                        + Names.of(routingCheck.routing()) + " routing binds its whole journey",
                Arrays.stream(transfers).boxed().toList(),
                List.of(),
                List.of(index.transfer(offRoute).sender()));
    }
}
