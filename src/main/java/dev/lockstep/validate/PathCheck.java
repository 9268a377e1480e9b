package dev.lockstep.validate;

import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Violation.Rule;

/** Checks each transfer by itself: its ends, channels, lanes, VCs, routing and switching. */
final class PathCheck {
    private final TransferIndex index;
    private final ViolationCollector violations;
    private final Network network;
    private final Model model;
    private final RoutingCheck routingCheck;

    PathCheck(TransferIndex index, ViolationCollector violations) {
        this.index = index;
        this.violations = violations;
        network = index.network();
        model = index.model();
        routingCheck = new RoutingCheck(network, model.routing());
    }

    void check() {
        for (int number = 0; number < index.size(); number++) {
            Transfer transfer = index.transfer(number);
            checkEnds(number, transfer);
            checkVcs(number, transfer);
            if (checkChannels(number, transfer)) {
                checkRouting(number, transfer);
            }
            if (model.switching() == Switching.STORE_AND_FORWARD) {
                checkStopsAtEachTerminal(number, transfer);
            } else if (index.collective().payload() == Payload.PRIVATE) {
                checkNotRelayed(number, transfer);
            }
        }
    }

    private void checkEnds(int number, Transfer transfer) {
        if (transfer.hops() == 0) {
            violations.addForTransfer(
                    Rule.ENDPOINT, number, () -> "goes nowhere: a path has two nodes or more", transfer.sender());
            return;
        }
        checkTerminal(number, "starts", transfer.sender());
        checkTerminal(number, "ends", transfer.receiver());
    }

    private void checkTerminal(int number, String verb, int node) {
        if (!network.isTerminal(node)) {
            violations.addForTransfer(
                    Rule.ENDPOINT,
                    number,
                    () -> verb + " at switch " + index.name(node) + ", which only forwards",
                    node);
        }
    }

    private void checkVcs(int number, Transfer transfer) {
        for (int hop = 0; transfer.hasVcs() && hop < transfer.hops(); hop++) {
            int vc = transfer.vc(hop);
            if (vc < 0 || vc >= model.vcs()) {
                String place = hopName(transfer, hop);
                violations.addForTransfer(
                        Rule.VC,
                        number,
                        () -> "takes VC " + vc + " on " + place + ", which has " + range("VC", model.vcs()),
                        transfer.node(hop),
                        transfer.node(hop + 1));
                return;
            }
        }
    }

    /** Whether every hop has a channel. */
    private boolean checkChannels(int number, Transfer transfer) {
        boolean connected = true;
        for (int hop = 0; hop < transfer.hops(); hop++) {
            int from = transfer.node(hop);
            int to = transfer.node(hop + 1);
            int lane = transfer.lane(hop);
            if (network.channel(from, to) < 0) {
                connected = false;
                String place = hopName(transfer, hop);
                violations.addForTransfer(
                        Rule.MISSING_CHANNEL,
                        number,
                        () -> "needs a channel " + place + ", and the network has none",
                        from,
                        to);
            } else if (lane < 0 || (lane > 0 && lane >= network.lanes(from, to))) {
                String place = hopName(transfer, hop);
                violations.addForTransfer(
                        Rule.MISSING_LANE,
                        number,
                        () -> "takes lane " + lane + " of " + place + ", which has "
                                + range("lane", network.lanes(from, to)),
                        from,
                        to);
            }
        }
        return connected;
    }

    private void checkRouting(int number, Transfer transfer) {
        int forbiddenHop = routingCheck.firstForbiddenHop(transfer, transfer.receiver());
        if (forbiddenHop >= 0) {
            int distance = network.distances().between(transfer.sender(), transfer.receiver());
            violations.addForTransfer(
                    Rule.ROUTING,
                    number,
                    () -> "breaks " + Names.of(model.routing()) + " routing at " + hopName(transfer, forbiddenHop)
                            + ": "
                            + (transfer.hops() > distance
                                    ? "it takes " + transfer.hops() + " hops where the distance is " + distance
                                    : "a lower dimension comes first"),
                    transfer.node(forbiddenHop));
        }
    }

    private void checkStopsAtEachTerminal(int number, Transfer transfer) {
        for (int hop = 1; hop < transfer.hops(); hop++) {
            int node = transfer.node(hop);
            if (network.isTerminal(node)) {
                violations.addForTransfer(
                        Rule.SWITCHING,
                        number,
                        () -> "passes through terminal " + index.name(node) + ", where store-and-forward must stop",
                        node);
                return;
            }
        }
    }

    private void checkNotRelayed(int number, Transfer transfer) {
        if (transfer.origin() != transfer.sender() || transfer.target() != transfer.receiver()) {
            violations.addForTransfer(
                    Rule.SWITCHING,
                    number,
                    () -> "relays the chunk from " + index.name(transfer.origin()) + " for "
                            + index.name(transfer.target()) + ", but under " + Names.of(model.switching())
                            + " switching a private chunk travels in one transfer",
                    transfer.origin(),
                    transfer.target());
        }
    }

    private String hopName(Transfer transfer, int hop) {
        return index.name(transfer.node(hop)) + "->" + index.name(transfer.node(hop + 1));
    }

    private static String range(String unit, int count) {
        return count == 1 ? "only " + unit + " 0" : unit + "s 0 to " + (count - 1);
    }
}
