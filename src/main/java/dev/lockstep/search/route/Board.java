package dev.lockstep.search.route;

import dev.lockstep.search.genome.Cells;
import java.util.Arrays;

/**
 * Routes laid out on cells, with a pool of the demands that have none. No cell ever has two holders.
 *
 * <p>A cell costs 1, plus its resource's toll, plus its holder's price. A toll rises whenever a demand is evicted from
 * that resource, so the tolls come to say which channels are scarce, as the lengths of the flow bound do, and routes
 * spare them even where they are free.
 */
final class Board {
    /** The price of a unit of weight, times the root of the route's length: a long route is harder to place again. */
    private static final int UNIT = 32;
    /** What one eviction adds to the tolls of a resource's cells in all. */
    private static final int TOLL = 2_048;
    /** Tolls rise by at least this much at a time, which spares most evictions a pass over the steps. */
    private static final int LEAST_RISE = 16;

    private final Routes routes;
    private final Instance instance;
    private final Quotient quotient;
    private final Cells cells;
    private final Route scratch = new Route();
    /** By a route's size, the price of a unit of its weight. */
    private final int[] units;

    private final int heaviest;
    private final int highestToll;
    /** By resource, what evictions have added that is not in the toll yet. */
    private final int[] owed;

    private final int[] inTheWay;
    private final int[] pool;
    private int pooled;

    /** Works on the routes in place. The pool starts empty, whatever is unplaced. */
    Board(Routes routes, int steps) {
        this.routes = routes;
        instance = routes.genes().instance();
        quotient = routes.genes().quotient();
        int longest = routes.longest();
        units = new int[longest + 1];
        Arrays.setAll(units, size -> (int) (UNIT * Math.sqrt(size)));
        highestToll = Rows.IMPOSSIBLE / 8 / (longest + 1);
        heaviest = Math.max(2, highestToll / (units[longest] + 1));
        int[] freeCosts = new int[quotient.resources()];
        for (int resource = 0; resource < freeCosts.length; resource++) {
            routes.setToll(resource, Math.min(highestToll, routes.toll(resource)));
            freeCosts[resource] = 1 + routes.toll(resource);
        }
        cells = new Cells(freeCosts, steps);
        owed = new int[freeCosts.length];
        inTheWay = new int[longest];
        pool = new int[routes.demands()];
        claimAll();
    }

    Cells cells() {
        return cells;
    }

    int pooled() {
        return pooled;
    }

    void addToPool(int demand) {
        pool[pooled++] = demand;
    }

    int takeFromPool(int index) {
        int demand = pool[index];
        pool[index] = pool[--pooled];
        return demand;
    }

    /** The summed weight of the demands that a route would evict. */
    int weightInTheWay(Route route) {
        int weight = 0;
        int count = 0;
        for (int i = 0; i < route.size(); i++) {
            int holder = cells.holder(quotient.resource(route.element(i)), route.step(i));
            if (holder != Cells.NOBODY && !isInTheWay(holder, count)) {
                inTheWay[count++] = holder;
                weight += hold(holder);
            }
        }
        return weight;
    }

    /** Gives an unplaced demand a route, and moves whoever is in the way to the pool. */
    void place(int demand, Route route) {
        for (int i = 0; i < route.size(); i++) {
            int resource = quotient.resource(route.element(i));
            int holder = cells.holder(resource, route.step(i));
            if (holder != Cells.NOBODY) {
                lift(holder);
                addToPool(holder);
                raiseToll(resource);
            }
        }
        routes.write(demand, route);
        mark(route, demand);
    }

    /** Takes a demand's route away, if it has one. */
    void lift(int demand) {
        routes.read(demand, scratch);
        mark(scratch, Cells.NOBODY);
        routes.clear(demand);
    }

    /** Makes an unplaced demand dearer to evict. */
    void addWeight(int demand) {
        if (routes.weight(demand) >= heaviest) {
            halvePrices();
        }
        routes.setWeight(demand, routes.weight(demand) + 1);
    }

    private int hold(int holder) {
        return routes.weight(holder) == Routes.PINNED ? heaviest : routes.weight(holder);
    }

    private boolean isInTheWay(int holder, int count) {
        for (int i = count - 1; i >= 0; i--) {
            if (inTheWay[i] == holder) {
                return true;
            }
        }
        return false;
    }

    private void raiseToll(int resource) {
        owed[resource] += routes.genes().restless() ? 0 : TOLL;
        if (owed[resource] >= LEAST_RISE * cells.steps()) {
            setToll(resource, routes.toll(resource) + owed[resource] / cells.steps());
            owed[resource] %= cells.steps();
            while (routes.toll(resource) > highestToll) {
                halvePrices();
            }
        }
    }

    private void setToll(int resource, int toll) {
        routes.setToll(resource, toll);
        cells.setFreeCost(resource, 1 + toll);
    }

    /** Keeps a route's cost from overflowing. */
    private void halvePrices() {
        for (int demand = 0; demand < routes.demands(); demand++) {
            routes.setWeight(demand, (routes.weight(demand) + 1) / 2);
        }
        for (int resource = 0; resource < cells.resources(); resource++) {
            setToll(resource, routes.toll(resource) / 2);
        }
        claimAll();
    }

    private void claimAll() {
        for (int demand = 0; demand < routes.demands(); demand++) {
            routes.setWeight(demand, Math.min(heaviest, routes.weight(demand)));
            routes.read(demand, scratch);
            mark(scratch, demand);
        }
    }

    private void mark(Route route, int holder) {
        int price = holder == Cells.NOBODY ? 0 : hold(holder) * units[route.size()];
        for (int i = 0; i < route.size(); i++) {
            int element = route.element(i);
            int span = instance.isChannel(element) ? instance.channelSpan() : instance.portSpan();
            int first = span == 1 ? route.step(i) : route.step(i) / span * span;
            for (int step = first; step < first + span; step++) {
                cells.claim(quotient.resource(element), step, holder, price);
            }
        }
    }
}
