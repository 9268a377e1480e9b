package dev.lockstep.search.route;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Turns an earlier schedule into routes: those journeys that this problem still allows and that do not collide. */
final class Adoption {
    private final Genes genes;
    private final Instance instance;
    private final Network network;
    private final Map<Integer, List<Leg>> journeys = new TreeMap<>();
    private final Route route = new Route();

    private record Leg(Transfer transfer, int step) {}

    /** The genes are those of the plain quotient, without slack. */
    Adoption(Genes genes, Schedule earlier) {
        this.genes = genes;
        instance = genes.instance();
        network = instance.network();
        for (int step = 0; step < earlier.steps().size(); step++) {
            for (Transfer transfer : earlier.steps().get(step)) {
                extendJourney(new Leg(transfer, step));
            }
        }
    }

    /** A complete draft, whose kept routes are pinned if so asked. */
    RouteDraft draft(boolean pinned, SplittableRandom random) {
        int slack = instance.model().routing() != Routing.ANY
                ? 0
                : journeys.entrySet().stream()
                        .mapToInt(entry -> hops(entry.getValue()) - genes.hops(entry.getKey()))
                        .reduce(0, Math::max);
        Routes routes = new Routes(genes.withSlack(Math.min(slack, Detours.mostSlack(genes))));
        FirstFit fit = new FirstFit(routes, random);
        journeys.forEach((demand, legs) -> {
            boolean allowed = hops(legs) <= genes.hops(demand) + routes.genes().slack() && follow(demand, legs, fit);
            if (allowed && fit.keep(demand, route)) {
                routes.setWeight(demand, pinned ? Routes.PINNED : 1);
            }
        });
        return RouteDraft.of(routes, fit.complete());
    }

    private void extendJourney(Leg leg) {
        Transfer transfer = leg.transfer();
        int demand = instance.demands().find(transfer.origin(), transfer.target(), transfer.chunk());
        if (demand < 0 || transfer.hops() == 0) {
            return;
        }
        List<Leg> legs = journeys.computeIfAbsent(demand, key -> new ArrayList<>(1));
        Leg last = legs.isEmpty() ? null : legs.get(legs.size() - 1);
        int at = last == null ? transfer.origin() : last.transfer().receiver();
        if (transfer.sender() == at
                && (last == null || (at != transfer.target() && instance.relaysAt(at) && last.step() < leg.step()))) {
            legs.add(leg);
        }
    }

    private static int hops(List<Leg> legs) {
        return legs.stream().mapToInt(leg -> leg.transfer().hops()).sum();
    }

    private boolean follow(int demand, List<Leg> legs, FirstFit fit) {
        int receiver = instance.demands().receiver(demand);
        int tick = instance.switching() == Switching.TDM ? 1 : 0;
        int node = -1;
        route.reset(0);
        for (Leg leg : legs) {
            Transfer transfer = leg.transfer();
            node = transfer.sender();
            addFree(instance.firstInjection(node), instance.firstInjection(node + 1), leg.step(), fit);
            for (int hop = 0; hop < transfer.hops(); hop++) {
                int channel = network.channel(node, transfer.node(hop + 1));
                if (channel < 0
                        || node == receiver
                        || (hop > 0 && instance.relaysAt(node))
                        || revisits(transfer, hop + 1)
                        || genes.rule().after(0, channel, receiver) == PathRule.BARRED) {
                    return false;
                }
                int lanes = network.lanes(node, transfer.node(hop + 1));
                boolean stated = transfer.hasLanes()
                        && transfer.lane(hop) < lanes
                        && !fit.isTaken(channel + transfer.lane(hop), leg.step() + tick * hop);
                addFree(stated ? channel + transfer.lane(hop) : channel, channel + lanes, leg.step() + tick * hop, fit);
                node = transfer.node(hop + 1);
            }
            if (!network.isTerminal(node)) {
                return false;
            }
            addFree(
                    instance.firstEjection(node),
                    instance.firstEjection(node + 1),
                    leg.step() + tick * transfer.hops(),
                    fit);
        }
        return node == receiver;
    }

    private static boolean revisits(Transfer transfer, int hops) {
        for (int before = 0; before < hops; before++) {
            if (transfer.node(before) == transfer.node(hops)) {
                return true;
            }
        }
        return false;
    }

    /** Adds the first free one of some interchangeable elements, or else a taken one, which loses the route later. */
    private void addFree(int first, int end, int step, FirstFit fit) {
        int element = first;
        while (element + 1 < end && fit.isTaken(element, step)) {
            element++;
        }
        if (first < end) {
            route.add(element, step);
        }
    }
}
