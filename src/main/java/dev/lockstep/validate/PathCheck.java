package dev.lockstep.validate;

import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Violation.Rule;

/** The rules that a transfer keeps or breaks by itself: its ends, channels, lanes, VCs, routing and switching. */
final class PathCheck {
    private final TransferIndex ledger;
    private final ViolationCollector findings;
    private final Network network;
    private final Model model;
    private final RoutingCheck routes;

    PathCheck(TransferIndex ledger, ViolationCollector findings) {
        this.ledger = ledger;
        this.findings = findings;
        network = ledger.network();
        model = ledger.model();
        routes = new RoutingCheck(network, model.routing());
    }

    void check() {
        for (int number = 0; number < ledger.size(); number++) {
            Transfer transfer = ledger.transfer(number);
            checkEnds(number, transfer);
            checkVcs(number, transfer);
            if (checkChannels(number, transfer)) {
                checkRouting(number, transfer);
            }
            if (model.switching() == Switching.STORE_AND_FORWARD) {
                checkStopsAtEachTerminal(number, transfer);
            } else if (ledger.collective().payload() == Payload.PRIVATE) {
                checkNotRelayed(number, transfer);
            }
        }
    }

    private void checkEnds(int number, Transfer transfer) {
        if (transfer.hops() == 0) {
            findings.blame(
                    Rule.ENDPOINT, number, () -> "goes nowhere: a path has two nodes or more", transfer.sender());
            return;
        }
        checkTerminal(number, "starts", transfer.sender());
        checkTerminal(number, "ends", transfer.receiver());
    }

    private void checkTerminal(int number, String verb, int node) {
        if (!network.isTerminal(node)) {
            findings.blame(
                    Rule.ENDPOINT,
                    number,
                    () -> verb + " at switch " + ledger.name(node) + ", which only forwards",
                    node);
        }
    }

    private void checkVcs(int number, Transfer transfer) {
        for (int hop = 0; transfer.hasVcs() && hop < transfer.hops(); hop++) {
            int vc = transfer.vc(hop);
            if (vc < 0 || vc >= model.vcs()) {
                String place = hopName(transfer, hop);
                findings.blame(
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
                findings.blame(
                        Rule.MISSING_CHANNEL,
                        number,
                        () -> "needs a channel " + place + ", and the network has none",
                        from,
                        to);
            } else if (lane < 0 || (lane > 0 && lane >= network.lanes(from, to))) {
                String place = hopName(transfer, hop);
                findings.blame(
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
        int stray = routes.firstStray(transfer, transfer.receiver());
        if (stray >= 0) {
            int least = network.distances().between(transfer.sender(), transfer.receiver());
            findings.blame(
                    Rule.ROUTING,
                    number,
                    () -> "breaks " + Names.of(model.routing()) + " routing at " + hopName(transfer, stray) + ": "
                            + (transfer.hops() > least
                                    ? "it takes " + transfer.hops() + " hops where the distance is " + least
                                    : "a lower dimension comes first"),
                    transfer.node(stray));
        }
    }

    private void checkStopsAtEachTerminal(int number, Transfer transfer) {
        for (int hop = 1; hop < transfer.hops(); hop++) {
            int node = transfer.node(hop);
            if (network.isTerminal(node)) {
                findings.blame(
                        Rule.SWITCHING,
                        number,
                        () -> "passes through terminal " + ledger.name(node) + ", where store-and-forward must stop",
                        node);
                return;
            }
        }
    }

    private void checkNotRelayed(int number, Transfer transfer) {
        if (transfer.origin() != transfer.sender() || transfer.target() != transfer.receiver()) {
            findings.blame(
                    Rule.SWITCHING,
                    number,
                    () -> "relays the chunk from " + ledger.name(transfer.origin()) + " for "
                            + ledger.name(transfer.target()) + ", but under " + Names.of(model.switching())
                            + " switching a private chunk travels in one transfer",
                    transfer.origin(),
                    transfer.target());
        }
    }

    private String hopName(Transfer transfer, int hop) {
        return ledger.name(transfer.node(hop)) + "->" + ledger.name(transfer.node(hop + 1));
    }

    private static String range(String unit, int count) {
        return count == 1 ? "only " + unit + " 0" : unit + "s 0 to " + (count - 1);
    }
}
