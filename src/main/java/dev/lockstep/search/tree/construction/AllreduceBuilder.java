package dev.lockstep.search.tree.construction;

import dev.lockstep.schedule.Collective;
import dev.lockstep.search.kernel.Occupancy;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.Timing;
import dev.lockstep.search.tree.TreeDemands;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** Collects the sums and the copies of an allreduce on the schedule's clock. Each transfer is one hop long. */
final class AllreduceBuilder {
    private final SearchSpace space;
    private final TreeDemands trees;
    private final Resources resources;
    private final Timing timing;
    private final Occupancy occupancy;
    private final RouteTable routes;
    private final Route route = new Route();

    AllreduceBuilder(SearchSpace given, IntUnaryOperator rootOfPiece) {
        trees = TreeDemands.in(given).withRoots(rootOfPiece);
        space = given.withDemands(trees);
        resources = space.instance().resources();
        timing = space.timing();
        occupancy = new Occupancy(space.instance());
        routes = space.emptyTable();
    }

    /** The terminals of an allreduce in steps whose senders are its receivers; none for any other problem. */
    static int[] members(SearchSpace space) {
        Collective collective = TreeDemands.in(space).problem().collective();
        boolean suits = !collective.isCombined()
                && !space.timing().isInTicks()
                && Set.copyOf(collective.senders()).equals(Set.copyOf(collective.receivers()));
        return suits
                ? collective.senders().stream()
                        .mapToInt(Integer::intValue)
                        .sorted()
                        .toArray()
                : new int[0];
    }

    /** Adds a transfer towards the root in the first step with room, from some step on, and returns that step. */
    int sum(int piece, int child, int parent, int earliest) {
        return add(trees.demand(trees.twin(piece), child), child, parent, earliest);
    }

    /** The same away from the root. */
    int copy(int piece, int parent, int child, int earliest) {
        return add(trees.demand(piece, child), parent, child, earliest);
    }

    private int add(int demand, int sender, int receiver, int earliest) {
        int channel = space.network().channel(sender, receiver);
        int start = earliest - 1;
        do {
            start++;
            route.reset(demand, 0);
            occupancy.addFirstFree(
                    route, resources.firstInjection(sender), resources.firstInjection(sender + 1), start);
            route.add(channel, start);
            occupancy.addFirstFree(
                    route,
                    resources.firstEjection(receiver),
                    resources.firstEjection(receiver + 1),
                    start + timing.delay(channel));
        } while (!occupancy.tryTake(route, 0));
        routes.write(route);
        return start;
    }

    PartialSchedule finish() {
        return PartialSchedule.complete(space, routes, occupancy.steps());
    }
}
