package dev.lockstep.search.path;

import static dev.lockstep.search.kernel.SearchState.IMPOSSIBLE;
import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.Move;
import dev.lockstep.search.kernel.PathFinder;
import dev.lockstep.search.kernel.Quotient;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.SearchState;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Finds a private chunk's cheapest route over the members of its orbit, its allowed paths and all times. Ties fall at
 * random. Some tries are kept from the demand's last place, which is a tabu list of length one.
 */
final class DagPathFinder implements PathFinder {
    private static final int NO_PLACE = -1;
    private static final int TABU_COST = IMPOSSIBLE / 4;

    private final SearchSpace space;
    private final Quotient quotient;
    private final PathDemands demands;
    private final PathGraph graph;
    private final PathPricing pricing;
    private final PathTracer tracer;
    private final SplittableRandom random;
    private final int steps;
    private final int[] maxHops;

    /** By demand: {@code member * steps + delivery} of its last route. */
    private final int[] lastPlaces;

    private Move best = new Move();
    private Move trial = new Move();
    private int minCost;

    DagPathFinder(SearchState state, SplittableRandom random) {
        this.random = random;
        space = state.space();
        quotient = space.quotient();
        demands = PathDemands.in(space);
        steps = state.steps();
        maxHops = space.maxHops().stream().mapToInt(Integer::intValue).toArray();
        graph = new PathGraph(space.rule());
        pricing = new PathPricing(state, graph);
        tracer = new PathTracer(space, graph, pricing, random);
        lastPlaces = new int[demands.count()];
        Arrays.fill(lastPlaces, NO_PLACE);
    }

    @Override
    public @Nullable Move find(int demand, Effort effort) {
        int tabu = random.nextDouble() < TUNING.paths().tabuRate() ? lastPlaces[demand] : NO_PLACE;
        int members = quotient.index();
        int first = members == 1 ? 0 : random.nextInt(members);
        minCost = IMPOSSIBLE;
        for (int i = 0; i < Math.min(members, TUNING.symmetry().maxMembers()); i++) {
            int member = first + i < members ? first + i : first + i - members;
            consider(demand, member, tabu - member * steps);
            effort.spend(100 + steps + (long) graph.edges() * (25 + steps / 8));
        }
        return minCost < IMPOSSIBLE ? best : null;
    }

    @Override
    public void accepted(Move move) {
        Route route = move.route(0);
        lastPlaces[route.demand()] = route.member() * steps + space.timing().end(route);
    }

    private void consider(int demand, int member, int tabuTime) {
        int[] image = quotient.member(member);
        graph.select(image[demands.sender(demand)], image[demands.receiver(demand)]);
        int[] delivery = pricing.price();
        if (tabuTime >= 0 && tabuTime < steps) {
            delivery[tabuTime] += TABU_COST;
        }
        for (int step = 0; step < maxHops.length; step++) {
            delivery[step] = demands.hops(demand, space.rule()) > maxHops[step] ? IMPOSSIBLE : delivery[step];
        }
        int time = CostRows.cheapest(delivery, random.nextInt(steps));
        // A worm that abuts a neighbour leaves no sliver of free ticks.
        time = space.timing().isInTicks() ? CostRows.endOfRun(delivery, time, random.nextBoolean() ? 1 : -1) : time;
        trial.clear();
        Route route = trial.add(demand, member);
        if (delivery[time] >= minCost || !tracer.trace(time, route)) {
            return;
        }
        int cost = quotient.index() == 1 ? delivery[time] : tracedCost(route) + (time == tabuTime ? TABU_COST : 0);
        if (cost < minCost) {
            minCost = cost;
            Move spare = best;
            best = trial;
            trial = spare;
        }
    }

    /** This exceeds the route's price if the tracer had to go round a collision. */
    private int tracedCost(Route route) {
        int cost = 0;
        for (int i = 0; i < route.size(); i++) {
            cost += pricing.cost(route.element(i), route.time(i));
        }
        return cost;
    }
}
