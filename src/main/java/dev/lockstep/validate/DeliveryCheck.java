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
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/**
 * Follows a shared or private chunk from its origin. A faulty transfer still counts as a delivery, so that one fault
 * is reported once and not again at everything that depends on it.
 */
final class DeliveryCheck implements ChunkIndex.ChunkCheck {
    private static final long NEVER = Long.MAX_VALUE;

    private final TransferIndex index;
    private final IntToLongFunction arrivals;
    private final ViolationCollector violations;
    private final RoutingCheck routingCheck;
    private final boolean checksWholeJourney;
    /** By node, the first step or time at which it may send the chunk. */
    private final long[] heldFrom;
    /** The same for a copy that has come all the way by hops that the routing rule allows towards the target. */
    private final long[] heldByAllowedRouteFrom;

    DeliveryCheck(TransferIndex index, IntToLongFunction arrivals, ViolationCollector violations) {
        this.index = index;
        this.arrivals = arrivals;
        this.violations = violations;
        routingCheck = new RoutingCheck(index.network(), index.model().routing());
        checksWholeJourney = (index.model().switching() == Switching.STORE_AND_FORWARD
                        || index.collective().isSized())
                && routingCheck.routing() != Routing.ANY;
        heldFrom = new long[index.network().nodes()];
        Arrays.fill(heldFrom, NEVER);
        heldByAllowedRouteFrom = heldFrom.clone();
    }

    @Override
    public void check(Chunk chunk, int[] transfers, IntPredicate copies) {
        heldFrom[chunk.origin()] = 0;
        for (int number : transfers) {
            int receiver = index.transfer(number).receiver();
            heldFrom[receiver] = Math.min(heldFrom[receiver], usableFrom(number));
        }
        boolean held = true;
        for (int number : transfers) {
            held &= checkHeld(chunk, number);
        }
        if (chunk.target() == ChunkIndex.ANY) {
            chunk.part().receivers().forEach(receiver -> checkDelivered(chunk, receiver));
        } else if (checkDelivered(chunk, chunk.target()) && held && checksWholeJourney) {
            checkJourney(chunk, transfers);
        }
        reset(chunk.origin());
        for (int number : transfers) {
            reset(index.transfer(number).receiver());
        }
    }

    private long usableFrom(int number) {
        return index.usableFrom(arrivals.applyAsLong(number));
    }

    private String describeFirstUse(long time) {
        return index.model().isTimed() ? index.timeName(time) : index.timeName(time - 1) + " is over";
    }

    private void reset(int node) {
        heldFrom[node] = NEVER;
        heldByAllowedRouteFrom[node] = NEVER;
    }

    private boolean checkHeld(Chunk chunk, int number) {
        int sender = index.transfer(number).sender();
        if (heldFrom[sender] <= index.start(number)) {
            return true;
        }
        violations.addForTransfer(
                Rule.NOT_HELD,
                number,
                () -> "sends " + chunk.describe(index) + ", which " + index.name(sender)
                        + (heldFrom[sender] == NEVER
                                ? " never holds"
                                : " does not hold until " + describeFirstUse(heldFrom[sender])),
                sender);
        return false;
    }

    private boolean checkDelivered(Chunk chunk, int receiver) {
        if (heldFrom[receiver] != NEVER) {
            return true;
        }
        violations.add(
                Rule.UNDELIVERED,
                ViolationCollector.NO_TIME,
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
            } else if (heldByAllowedRouteFrom[transfer.sender()] <= index.start(number)) {
                int receiver = transfer.receiver();
                heldByAllowedRouteFrom[receiver] = Math.min(heldByAllowedRouteFrom[receiver], usableFrom(number));
            }
        }
        if (heldByAllowedRouteFrom[chunk.target()] == NEVER) {
            int offRoute = firstOffRoute;
            violations.add(Rule.ROUTING, index.start(offRoute), () -> routingViolation(chunk, offRoute, transfers));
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
