package dev.lockstep.validate;

import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.validate.Violation.Rule;
import dev.lockstep.validate.ViolationCollector.Detail;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/**
 * Finds the times at which the rates on a channel add up to more than its bandwidth, or a terminal has more transfers
 * leaving or arriving than it has ports. One sweep over the claims of each resource: O(hops log hops).
 */
final class RateCheck {
    private final TransferIndex index;
    private final HopIndex hops;
    private final ByteTimetable timetable;
    private final ViolationCollector violations;
    private final Network network;

    RateCheck(TransferIndex index, HopIndex hops, ByteTimetable timetable, ViolationCollector violations) {
        this.index = index;
        this.hops = hops;
        this.timetable = timetable;
        this.violations = violations;
        network = index.network();
    }

    void check() {
        Grouping connections = hops.byConnection();
        for (int channel = 0; channel < network.channels(); channel++) {
            checkChannel(channel, hops.claims(connections.members(channel), timetable::claim));
        }
        if (!index.model().allPorts()) {
            checkPorts(true);
            checkPorts(false);
        }
    }

    private void checkChannel(int channel, List<Claim> claims) {
        long bandwidth = network.figures(channel).bandwidth();
        sweep(
                Rule.CONGESTION,
                claims,
                timetable::rate,
                bandwidth,
                (users, until) -> new Detail(
                        index.describeCapacity(channel) + " carries "
                                + Quantities.formatBandwidth(users.stream()
                                        .mapToDouble(timetable::rate)
                                        .sum()) + " until "
                                + index.timeName(until) + " and has " + Quantities.formatBandwidth((double) bandwidth)
                                + ": "
                                + TransferIndex.list(users, index::describeWithStart),
                        users,
                        index.sharingCapacity(channel),
                        List.of()));
    }

    private void checkPorts(boolean leaving) {
        int ports = index.model().ports();
        Grouping transfers = hops.transfersBy(
                network.nodes(),
                number -> leaving
                        ? index.transfer(number).sender()
                        : index.transfer(number).receiver());
        for (int node = 0; node < network.terminals(); node++) {
            int terminal = node;
            List<Claim> claims = hops.portClaims(transfers.members(node), leaving, timetable::claim);
            sweep(
                    Rule.PORTS,
                    claims,
                    number -> 1,
                    ports,
                    (users, until) -> new Detail(
                            "terminal " + index.name(terminal) + (leaving ? " sends " : " receives ") + users.size()
                                    + " transfers until " + index.timeName(until) + " with "
                                    + Plural.count(ports, "port") + ": "
                                    + TransferIndex.list(users, index::describeWithStart),
                            users,
                            List.of(),
                            List.of(terminal)));
        }
    }

    /**
     * A claim that does not fit is reported and then left out.
     *
     * @param detail from the transfers that meet, and the time at which the first of them leaves
     */
    private void sweep(
            Rule rule,
            List<Claim> claims,
            IntToLongFunction demand,
            long capacity,
            BiFunction<List<Integer>, Long, Detail> detail) {
        PriorityQueue<Claim> active = new PriorityQueue<>(Comparator.comparingLong(Claim::until));
        long load = 0;
        for (Claim claim : claims) {
            while (!active.isEmpty() && active.element().until() <= claim.from()) {
                load -= demand.applyAsLong(active.remove().transfer());
            }
            if (demand.applyAsLong(claim.transfer()) <= capacity - load) {
                load += demand.applyAsLong(claim.transfer());
                active.add(claim);
            } else {
                long until = Math.min(claim.until(), active.element().until());
                violations.add(rule, claim.from(), () -> detail.apply(users(active, claim), until));
            }
        }
    }

    private static List<Integer> users(Collection<Claim> active, Claim newest) {
        return Stream.concat(active.stream().sorted(Claim.ORDER), Stream.of(newest))
                .map(Claim::transfer)
                .toList();
    }
}
