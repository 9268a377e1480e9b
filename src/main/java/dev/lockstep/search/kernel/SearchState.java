package dev.lockstep.search.kernel;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * A partial schedule that one thread is working on: its routes laid out on the reservations, its penalties, and the pool
 * of unplaced demands. No cell ever has two holders, and no two placed demands are out of order.
 *
 * <p>A cell costs 1, plus its resource's toll, plus its holder's price. Weights and tolls are halved before the cost of
 * a route could reach {@link #IMPOSSIBLE}.
 */
public final class SearchState {
    /** The cost of what cannot be done. Two of these add without overflow. */
    public static final int IMPOSSIBLE = 1 << 29;

    private static final int NO_RESOURCE = -1;

    /** The ints for each demand beside its route: weight, pool, and what a precedence or a path finder keeps. */
    private static final int INTS_PER_DEMAND = 13;

    private final SearchSpace space;
    private final Quotient quotient;
    private final Timing timing;
    private final Tuning.Ejection tuning;
    private final int steps;
    private final RouteTable routes;
    private final Penalties penalties;
    private final Reservations reservations;
    private final Precedence precedence;
    private final DemandPool unplaced;
    private final Route scratch = new Route();

    /** By a route's size: the price of a unit of its weight. A long route is harder to place again. */
    private final int[] unitPrices;

    /** By placed demand: the price that its cells carry. */
    private final int[] charged;

    private final int maxWeight;
    private final int maxToll;

    /** By resource: what evictions have added that is not in the toll yet. */
    private final int[] pendingTolls;

    // The demands that were last found to be in the way, and the resource on which each is.
    private int[] obstacles = new int[16];
    private int[] contested = new int[16];
    private int obstacleCount;
    /** Kept in a field, so that a move allocates nothing. */
    private final IntConsumer outOfOrder;

    /** Lays out a copy of the routes. Of two that conflict, the later demand loses its route. */
    public SearchState(PartialSchedule start) {
        space = start.space();
        outOfOrder = demand -> addObstacle(demand, NO_RESOURCE);
        quotient = space.quotient();
        timing = space.timing();
        steps = start.baseSteps();
        Demands demands = space.demands();
        tuning = demands.ejectionTuning();
        int maxClaims = space.instance().maxClaims(demands.maxHops(space.rule()));
        unitPrices = new int[maxClaims + 1];
        Arrays.setAll(unitPrices, size -> (int) (TUNING.moves().unitPrice() * Math.sqrt(size)));
        maxToll = IMPOSSIBLE / 8 / (maxClaims + 1);
        maxWeight = Math.max(2, maxToll / (unitPrices[maxClaims] + 1));
        routes = start.routes().copy();
        penalties = start.penalties().copy(demands.count(), quotient.resources(), maxWeight, maxToll);
        reservations = new DenseReservations(
                Arrays.stream(penalties.tolls).map(toll -> 1 + toll).toArray(),
                steps,
                IntStream.range(0, space.instance().resources().elements())
                        .map(timing::reach)
                        .max()
                        .orElse(0));
        charged = new int[demands.count()];
        pendingTolls = new int[quotient.resources()];
        precedence = demands.precedence(steps);
        unplaced = new DemandPool(demands.count());
        for (int demand = 0; demand < demands.count(); demand++) {
            if (routes.read(demand, scratch) && isFree(scratch)) {
                claim(scratch);
                precedence.placed(scratch);
            } else {
                discard(demand);
            }
        }
        evictUseless();
    }

    /** Roughly the bytes of the state of a schedule, and of its path finder. */
    public static long bytes(PartialSchedule schedule) {
        SearchSpace space = schedule.space();
        long rows = (long) space.quotient().resources() + space.network().nodes();
        return DenseReservations.BYTES_PER_CELL * rows * schedule.baseSteps()
                + Integer.BYTES
                        * (2 * schedule.routes().size()
                                + (long) INTS_PER_DEMAND * space.demands().count());
    }

    public SearchSpace space() {
        return space;
    }

    public int steps() {
        return steps;
    }

    public Reservations reservations() {
        return reservations;
    }

    public Precedence precedence() {
        return precedence;
    }

    /** The required demands without a route, to be read only. */
    public DemandPool unplaced() {
        return unplaced;
    }

    /** The live routes, to be read only. */
    public RouteTable routes() {
        return routes;
    }

    public int weight(int demand) {
        int weight = penalties.weights[demand];
        return penalties.pins.get(demand)
                ? Math.min(maxWeight, weight + TUNING.repair().pinWeight())
                : weight;
    }

    /** What it costs to evict a demand whose route has so many claims, for each cell taken from it. */
    public int price(int demand, int claims) {
        return weight(demand) * unitPrices[Math.min(claims, unitPrices.length - 1)];
    }

    /** Makes an unplaced demand dearer to evict from its next place. */
    public void addWeight(int demand) {
        if (penalties.weights[demand] >= maxWeight) {
            halvePenalties();
        }
        penalties.weights[demand]++;
    }

    /** The summed weight of the demands that a move would evict. */
    public int evictedWeight(Move move) {
        obstacleCount = 0;
        for (int i = 0; i < move.size(); i++) {
            addObstacles(move.route(i));
        }
        int weight = 0;
        for (int i = 0; i < obstacleCount; i++) {
            weight += weight(obstacles[i]);
        }
        return weight;
    }

    /** Places the routes of a move, and evicts whoever is in the way. Relays get the weight of the demand they serve. */
    public void apply(Move move) {
        int served = move.route(move.size() - 1).demand();
        for (int i = 0; i < move.size(); i++) {
            Route route = move.route(i);
            lift(route.demand());
            if (route.demand() != served && !space.demands().isRequired(route.demand())) {
                penalties.weights[route.demand()] = penalties.weights[served];
            }
            place(route);
        }
        evictUseless();
    }

    private void place(Route route) {
        if (!isFree(route)) {
            for (int i = 0; i < obstacleCount; i++) {
                lift(obstacles[i]);
                raiseToll(contested[i]);
            }
        }
        routes.write(route);
        claim(route);
        precedence.placed(route);
        unplaced.remove(route.demand());
    }

    /** Takes a demand's route away, if it has one. Whatever depends on it stays until the next move. */
    public void lift(int demand) {
        if (routes.read(demand, scratch)) {
            release(scratch);
            precedence.removed(demand);
            discard(demand);
        }
    }

    /** The schedule so far, after a search that at its best left so few demands unplaced. The state is then used up. */
    public PartialSchedule result(int shortfall) {
        PartialSchedule result = new PartialSchedule(space, routes, penalties, steps, unplaced.size(), shortfall);
        return result.isComplete() ? StepEditor.compact(result) : result;
    }

    private void discard(int demand) {
        routes.remove(demand);
        if (penalties.pins.get(demand)) {
            penalties.pins.clear(demand);
        }
        if (space.demands().isRequired(demand)) {
            unplaced.add(demand);
        }
    }

    private void evictUseless() {
        for (int demand = precedence.nextUseless(); demand != Demands.NONE; demand = precedence.nextUseless()) {
            lift(demand);
        }
    }

    /** Lists the obstacles to a route, and says whether there are none. */
    private boolean isFree(Route route) {
        obstacleCount = 0;
        addObstacles(route);
        return obstacleCount == 0;
    }

    private void addObstacles(Route route) {
        for (int i = 0; i < route.size(); i++) {
            int resource = quotient.resource(route.element(i));
            int reach = timing.reach(route.element(i));
            // All claims on a resource are equally long, so one that overlaps this holds its first cell or its last.
            addHolder(route, resource, route.time(i));
            if (reach > 0) {
                addHolder(route, resource, route.time(i) + reach);
            }
        }
        precedence.findConflicts(route, outOfOrder);
    }

    private void addHolder(Route route, int resource, int time) {
        int holder = reservations.holder(resource, time);
        if (holder != Reservations.NOBODY && holder != route.demand()) {
            addObstacle(holder, resource);
        }
    }

    private void addObstacle(int demand, int resource) {
        for (int i = obstacleCount - 1; i >= 0; i--) {
            if (obstacles[i] == demand) {
                return;
            }
        }
        if (obstacleCount == obstacles.length) {
            obstacles = Arrays.copyOf(obstacles, 2 * obstacleCount);
            contested = Arrays.copyOf(contested, 2 * obstacleCount);
        }
        obstacles[obstacleCount] = demand;
        contested[obstacleCount++] = resource;
    }

    private void claim(Route route) {
        int price = price(route.demand(), route.size());
        charged[route.demand()] = price;
        for (int i = 0; i < route.size(); i++) {
            int element = route.element(i);
            int from = timing.firstHeld(element, route.time(i));
            reservations.claim(
                    quotient.resource(element),
                    from,
                    timing.span(element),
                    timing.reach(element),
                    route.demand(),
                    price);
        }
    }

    private void release(Route route) {
        for (int i = 0; i < route.size(); i++) {
            int element = route.element(i);
            int from = timing.firstHeld(element, route.time(i));
            reservations.release(
                    quotient.resource(element),
                    from,
                    timing.span(element),
                    timing.reach(element),
                    charged[route.demand()]);
        }
    }

    /** A toll rises by a minimum at a time, which spares most evictions a pass over the steps. */
    private void raiseToll(int resource) {
        if (resource == NO_RESOURCE || space.acceptsAll()) {
            return;
        }
        pendingTolls[resource] += tuning.tollPerEviction() * timing.transferLength();
        if (pendingTolls[resource] >= tuning.minTollRise() * steps) {
            setToll(resource, penalties.tolls[resource] + pendingTolls[resource] / steps);
            pendingTolls[resource] %= steps;
            while (penalties.tolls[resource] > maxToll) {
                halvePenalties();
            }
        }
    }

    private void setToll(int resource, int toll) {
        penalties.tolls[resource] = toll;
        reservations.setBaseCost(resource, 1 + toll);
    }

    private void halvePenalties() {
        Arrays.setAll(penalties.weights, demand -> (penalties.weights[demand] + 1) / 2);
        for (int resource = 0; resource < penalties.tolls.length; resource++) {
            setToll(resource, penalties.tolls[resource] / 2);
        }
        routes.forEach(route -> {
            release(route);
            claim(route);
        });
    }
}
