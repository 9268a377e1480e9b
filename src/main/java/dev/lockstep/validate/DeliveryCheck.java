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

    private final TransferIndex ledger;
    private final ViolationCollector findings;
    private final RoutingCheck routes;
    private final boolean journeysBound;
    /** By node, the first step in which it may send the chunk. */
    private final int[] heldFrom;
    /** The same for a copy that has come all the way by hops that the routing rule allows towards the target. */
    private final int[] onCourseFrom;

    DeliveryCheck(TransferIndex ledger, ViolationCollector findings) {
        this.ledger = ledger;
        this.findings = findings;
        routes = new RoutingCheck(ledger.network(), ledger.model().routing());
        journeysBound = ledger.model().switching() == Switching.STORE_AND_FORWARD && routes.routing() != Routing.ANY;
        heldFrom = new int[ledger.network().nodes()];
        Arrays.fill(heldFrom, NEVER);
        onCourseFrom = heldFrom.clone();
    }

    @Override
    public void follow(Chunk chunk, int[] transfers) {
        heldFrom[chunk.origin()] = 0;
        for (int number : transfers) {
            int receiver = ledger.transfer(number).receiver();
            heldFrom[receiver] = Math.min(heldFrom[receiver], ledger.arrival(number) + 1);
        }
        boolean held = true;
        for (int number : transfers) {
            held &= checkHeld(chunk, number);
        }
        if (chunk.target() == ChunkIndex.ANY) {
            ledger.collective().receivers().forEach(receiver -> checkDelivered(chunk, receiver));
        } else if (checkDelivered(chunk, chunk.target()) && held && journeysBound) {
            checkJourney(chunk, transfers);
        }
        forget(chunk.origin());
        for (int number : transfers) {
            forget(ledger.transfer(number).receiver());
        }
    }

    private void forget(int node) {
        heldFrom[node] = NEVER;
        onCourseFrom[node] = NEVER;
    }

    private boolean checkHeld(Chunk chunk, int number) {
        int sender = ledger.transfer(number).sender();
        if (heldFrom[sender] <= ledger.step(number)) {
            return true;
        }
        findings.blame(
                Rule.NOT_HELD,
                number,
                () -> "sends " + chunk.describe(ledger) + ", which " + ledger.name(sender)
                        + (heldFrom[sender] == NEVER
                                ? " never holds"
                                : " does not hold until " + ledger.stepName(heldFrom[sender] - 1) + " is over"),
                sender);
        return false;
    }

    private boolean checkDelivered(Chunk chunk, int receiver) {
        if (heldFrom[receiver] != NEVER) {
            return true;
        }
        findings.add(
                Rule.UNDELIVERED,
                ViolationCollector.NO_STEP,
                () -> new Detail(
                        "terminal " + ledger.name(receiver) + " never receives " + chunk.describe(ledger),
                        List.of(),
                        List.of(),
                        List.of(receiver, chunk.origin())));
        return false;
    }

    /** One copy must reach the target on course. Others may stray, as any useless delivery may. */
    private void checkJourney(Chunk chunk, int[] transfers) {
        onCourseFrom[chunk.origin()] = 0;
        int firstStray = -1;
        for (int number : transfers) {
            Transfer transfer = ledger.transfer(number);
            if (routes.firstStray(transfer, chunk.target()) >= 0) {
                firstStray = firstStray < 0 ? number : firstStray;
            } else if (onCourseFrom[transfer.sender()] <= ledger.step(number)) {
                int receiver = transfer.receiver();
                onCourseFrom[receiver] = Math.min(onCourseFrom[receiver], ledger.step(number) + 1);
            }
        }
        if (onCourseFrom[chunk.target()] == NEVER) {
            int stray = firstStray;
            findings.add(Rule.ROUTING, ledger.step(stray), () -> strayJourney(chunk, stray, transfers));
        }
    }

    private Detail strayJourney(Chunk chunk, int stray, int[] transfers) {
        return new Detail(
                "transfer " + ledger.describe(stray) + " takes " + chunk.describe(ledger) + " off its route, and "
                        + Names.of(routes.routing()) + " routing binds its whole journey",
                Arrays.stream(transfers).boxed().toList(),
                List.of(),
                List.of(ledger.transfer(stray).sender()));
    }
}
