package dev.lockstep.search.path;

import dev.lockstep.network.Network;
import dev.lockstep.search.kernel.Occupancy;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.RoutingRule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.Timing;
import java.util.SplittableRandom;

/** Places private chunks one at a time, each on one shortest path and each leg at the earliest time that it is free. */
final class FirstFit {
    private final Network network;
    private final Timing timing;
    private final Resources resources;
    private final RoutingRule rule;
    private final PathDemands demands;
    private final boolean byDigits;
    private final SplittableRandom random;
    private final Occupancy occupancy;
    private final RouteTable routes;
    private final Route route = new Route();
    private final int[] choices;

    /** With {@code byDigits} the receiver's rank chooses among channels, and otherwise their loads. */
    FirstFit(SearchSpace space, RouteTable kept, boolean byDigits, SplittableRandom random) {
        this.byDigits = byDigits;
        this.random = random;
        network = space.network();
        timing = space.timing();
        resources = space.instance().resources();
        rule = space.rule();
        demands = PathDemands.in(space);
        choices = new int[network.channels()];
        occupancy = new Occupancy(space.instance());
        routes = demands.tableFor(space);
        kept.forEach(old -> {
            occupancy.take(old, 0);
            routes.write(old);
        });
    }

    RouteTable routes() {
        return routes;
    }

    int steps() {
        return occupancy.steps();
    }

    /** In a hurry it looks for no gaps that lie far back. */
    void place(int demand, boolean hurry) {
        int receiver = demands.receiver(demand);
        int digits = receiver;
        int phase = 0;
        int ready = 0;
        route.reset(demand, 0);
        for (int node = demands.sender(demand); node != receiver; ) {
            int leg = route.size();
            int offset = 0;
            occupancy.addLeastLoaded(route, resources.firstInjection(node), resources.firstInjection(node + 1), offset);
            do {
                int count = rule.listNearer(node, phase, receiver, choices);
                int channel = byDigits
                        ? choices[digits % count]
                        : occupancy.leastLoaded(choices, count, count == 1 ? 0 : random.nextInt(count));
                digits /= count;
                route.add(channel, offset);
                offset += timing.delay(channel);
                phase = rule.phaseAfter(phase, channel, receiver);
                node = network.to(channel);
            } while (node != receiver && !timing.relaysAt(node));
            occupancy.addLeastLoaded(route, resources.firstEjection(node), resources.firstEjection(node + 1), offset);
            route.shift(leg, hurry ? occupancy.lateFit(route, leg, ready) : occupancy.earliestFit(route, leg, ready));
            ready = timing.end(route) + timing.turnaround();
        }
        occupancy.take(route, 0);
        routes.write(route);
    }
}
