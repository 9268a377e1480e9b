package dev.lockstep.search.kernel;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns the routes of a complete schedule without symmetry into transfers: one for each leg between two relays. */
final class TransferWriter {
    private final Instance instance;
    private final Network network;
    private final RouteTable routes;
    private final Demands.TransferFactory factory;
    private final List<List<Transfer>> steps;

    /** By channel: whether it has a parallel one, so that a transfer over it must state its lanes. */
    private final boolean[] parallel;

    TransferWriter(PartialSchedule complete) {
        instance = complete.space().instance();
        network = instance.network();
        routes = complete.routes();
        factory = complete.space().demands().transferFactory(routes);
        steps = Stream.<List<Transfer>>generate(ArrayList::new)
                .limit(complete.steps())
                .toList();
        parallel = new boolean[network.channels()];
        for (int channel = 0; channel < parallel.length; channel++) {
            parallel[channel] = network.lanes(network.from(channel), network.to(channel)) > 1;
        }
    }

    Schedule schedule() {
        routes.forEach(this::addLegs);
        return new Schedule(instance.problem(), steps);
    }

    private void addLegs(Route route) {
        int hops = 0;
        for (int i = 0; i < route.size(); i++) {
            if (isChannel(route, i)) {
                hops++;
                if (!isChannel(route, i + 1) || instance.timing().relaysAt(network.to(route.element(i)))) {
                    addLeg(route, i + 1 - hops, hops);
                    hops = 0;
                }
            }
        }
    }

    private boolean isChannel(Route route, int index) {
        return index < route.size() && route.element(index) < parallel.length;
    }

    private void addLeg(Route route, int first, int hops) {
        int[] path = new int[hops + 1];
        int[] lanes = null;
        path[0] = network.from(route.element(first));
        for (int hop = 0; hop < hops; hop++) {
            int channel = route.element(first + hop);
            path[hop + 1] = network.to(channel);
            if (parallel[channel]) {
                lanes = lanes == null ? new int[hops] : lanes;
                lanes[hop] = network.lane(channel);
            }
        }
        steps.get(route.time(first)).add(factory.create(route.demand(), route.time(first), path, lanes));
    }
}
