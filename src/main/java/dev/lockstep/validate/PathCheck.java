package dev.lockstep.validate;

import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Violation.Rule;
import java.util.BitSet;

/** Checks each transfer by itself: its start, ends, channels, lanes, VCs, routing, switching and packing. */
final class PathCheck {
    private final TransferIndex index;
    private final ViolationCollector violations;
    private final Network network;
    private final Model model;
    private final RoutingCheck routingCheck;

    /** In cycles, lane 0 of each connection whose lanes differ in latency. */
    private final BitSet unequalLanes = new BitSet();

    PathCheck(TransferIndex index, ViolationCollector violations) {
        this.index = index;
        this.violations = violations;
        network = index.network();
        model = index.model();
        routingCheck = new RoutingCheck(network, model.routing());
        for (int channel = 0; model.unit() == Model.Unit.CYCLE && channel < network.channels(); channel++) {
            int usual = model.flitCosts().router().linkLatency();
            int lowest = channel - network.lane(channel);
            if (network.figures(channel).cyclesOr(usual)
                    != network.figures(lowest).cyclesOr(usual)) {
                unequalLanes.set(lowest);
            }
        }
    }

    void check() {
        for (int number = 0; number < index.size(); number++) {
            Transfer transfer = index.transfer(number);
            checkStart(number);
            checkPacking(number, transfer);
            checkEnds(number, transfer);
            checkVcs(number, transfer);
            if (checkChannels(number, transfer)) {
                checkRouting(number, transfer);
            }
            if (model.switching() == Switching.STORE_AND_FORWARD) {
                checkStopsAtEachTerminal(number, transfer);
            } else if (index.collective().payloadOf(transfer.chunk()) == Payload.PRIVATE
                    && !index.collective().isSized()) {
                checkNotRelayed(number, transfer);
            }
        }
    }

    private void checkStart(int number) {
        if (index.start(number) < (number == 0 ? 0 : index.start(number - 1))) {
            violations.addForTransfer(
                    Rule.START,
                    number,
                    () -> "starts before " + (number == 0 ? "time 0" : "the transfer listed ahead of it"));
        }
    }

    private void checkPacking(int number, Transfer transfer) {
        boolean sized = index.collective().isSized();
        if (transfer.isPacked() && !(sized && model.byteCosts().packing())) {
            violations.addForTransfer(
                    Rule.PACKING,
                    number,
                    () -> "carries " + transfer.pieces().size() + " pieces, and "
                            + (sized ? "--packing is off" : "only a schedule in bytes packs them"));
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
            int lowest = network.channel(from, to);
            if (lowest < 0) {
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
            } else if (!transfer.hasLanes() && unequalLanes.get(lowest)) {
                String place = hopName(transfer, hop);
                violations.addForTransfer(
                        Rule.MISSING_LANE,
                        number,
                        () -> "states no lanes, and those of " + place + " differ in latency",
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
