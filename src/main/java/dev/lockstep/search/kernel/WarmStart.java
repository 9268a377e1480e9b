package dev.lockstep.search.kernel;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads an earlier schedule into routes: those that the problem still allows and that do not collide. */
public final class WarmStart {
    private final SearchSpace space;
    private final Network network;
    private final Timing timing;
    private final Resources resources;
    private final Occupancy occupancy;
    private final RouteTable routes;
    private final Route route = new Route();
    private int maxDetour;

    /** By chunk and terminal: when the transfers read so far have brought it there. Only a grid of ticks needs it. */
    private final Map<List<Integer>, Integer> arrivals = new HashMap<>();

    private WarmStart(SearchSpace space) {
        this.space = space;
        network = space.network();
        timing = space.timing();
        resources = space.instance().resources();
        occupancy = new Occupancy(space.instance());
        routes = space.emptyTable();
    }

    /**
     * The routes of a schedule that uses the problem's node ids, but may cross channels that have failed. The space has no
     * symmetry, and gets as much slack as they need. On a grid of ticks each transfer in turn starts as early as it can.
     */
    public static PartialSchedule read(SearchSpace space, Schedule earlier) {
        WarmStart reader = new WarmStart(space);
        for (int step = 0; step < earlier.steps().size(); step++) {
            for (Transfer transfer : earlier.steps().get(step)) {
                if (space.timing().isInTicks()) {
                    reader.addWorm(transfer);
                } else {
                    reader.addLeg(transfer, step);
                }
            }
        }
        RouteTable kept = reader.routes.edited(reader::isWholeAndAllowed);
        RoutingRule rule = space.rule().withSlack(Math.max(space.rule().slack(), reader.maxDetour));
        return PartialSchedule.unchecked(
                space.withRule(rule),
                kept,
                Penalties.NONE,
                space.timing().isInTicks() ? reader.occupancy.steps() : earlier.length());
    }

    private void addLeg(Transfer transfer, int start) {
        int demand = isPossible(transfer) ? space.demands().find(transfer) : Demands.NONE;
        if (demand == Demands.NONE || (routes.read(demand, route) && !continuesRoute(transfer, start))) {
            return;
        }
        int from = route.size();
        int time = start;
        int sender = transfer.sender();
        occupancy.addFirstFree(route, resources.firstInjection(sender), resources.firstInjection(sender + 1), time);
        for (int hop = 0; hop < transfer.hops(); hop++) {
            int channel = network.channel(transfer.node(hop), transfer.node(hop + 1));
            int end = channel + network.lanes(transfer.node(hop), transfer.node(hop + 1));
            int stated = channel + transfer.lane(hop);
            occupancy.addFirstFree(route, stated < end && occupancy.isFree(stated, time) ? stated : channel, end, time);
            time += timing.delay(channel);
        }
        int receiver = transfer.receiver();
        occupancy.addFirstFree(route, resources.firstEjection(receiver), resources.firstEjection(receiver + 1), time);
        if (occupancy.tryTake(route, from)) {
            routes.write(route);
        }
    }

    private void addWorm(Transfer transfer) {
        int demand = isPossible(transfer) ? space.demands().find(transfer) : Demands.NONE;
        if (demand == Demands.NONE || routes.read(demand, route)) {
            return;
        }
        int sender = transfer.sender();
        int receiver = transfer.receiver();
        int time = 0;
        occupancy.addLeastLoaded(route, resources.firstInjection(sender), resources.firstInjection(sender + 1), time);
        for (int hop = 0; hop < transfer.hops(); hop++) {
            int lanes = network.lanes(transfer.node(hop), transfer.node(hop + 1));
            int channel = network.channel(transfer.node(hop), transfer.node(hop + 1))
                    + Math.min(lanes - 1, transfer.lane(hop));
            if (hop == 0 && resources.ownPort(channel) != Resources.NO_PORT) {
                route.add(resources.ownPort(channel), time);
            }
            route.add(channel, time);
            time += timing.delay(channel);
        }
        occupancy.addLeastLoaded(route, resources.firstEjection(receiver), resources.firstEjection(receiver + 1), time);
        route.shift(0, occupancy.earliestFit(route, 0, arrivals.getOrDefault(chunkAt(transfer, sender), 0)));
        occupancy.take(route, 0);
        routes.write(route);
        arrivals.merge(chunkAt(transfer, receiver), timing.end(route) + timing.turnaround(), Math::max);
    }

    private List<Integer> chunkAt(Transfer transfer, int terminal) {
        Payload payload = space.instance().problem().collective().payloadOf(transfer.chunk());
        return List.of(
                payload == Payload.SUM ? -1 : transfer.origin(),
                payload == Payload.SHARED ? -1 : transfer.target(),
                transfer.chunk(),
                terminal);
    }

    /** Whether a transfer runs between terminals over channels that exist, and visits no node twice. */
    private boolean isPossible(Transfer transfer) {
        boolean possible =
                transfer.hops() > 0 && network.isTerminal(transfer.sender()) && network.isTerminal(transfer.receiver());
        for (int hop = 0; hop < transfer.hops() && possible; hop++) {
            possible = network.channel(transfer.node(hop), transfer.node(hop + 1)) >= 0
                    && (hop == 0 || !timing.relaysAt(transfer.node(hop)));
            for (int before = 0; before <= hop; before++) {
                possible &= transfer.node(before) != transfer.node(hop + 1);
            }
        }
        return possible;
    }

    private boolean continuesRoute(Transfer transfer, int start) {
        return !isWhole(route)
                && route.receiver(network) == transfer.sender()
                && timing.relaysAt(transfer.sender())
                && timing.end(route) + timing.turnaround() <= start;
    }

    private boolean isWhole(Route read) {
        return space.demands().isServedBy(read.demand(), read.sender(network), read.receiver(network));
    }

    private boolean isWholeAndAllowed(Route read) {
        RoutingRule rule = space.widestRule();
        boolean allowed = isWhole(read) && space.detour(read) <= rule.slack();
        for (int i = 0, phase = 0; i < read.size() && allowed; i++) {
            if (resources.isChannel(read.element(i))) {
                phase = rule.phaseAfter(phase, read.element(i), read.receiver(network));
                allowed = phase != RoutingRule.BARRED;
            }
        }
        maxDetour = Math.max(maxDetour, allowed ? space.detour(read) : 0);
        return allowed;
    }
}
