package dev.lockstep.search.route;

import dev.lockstep.search.genome.Cells;
import java.util.Arrays;

/** Routes laid out on cells, with a pool of the demands that have none. No cell ever has two holders. */
final class Board {
    /** What a unit of weight costs, against 1 for a free cell: any eviction is dearer than any detour. */
    private static final int UNIT = 64;

    private final Routes routes;
    private final Instance instance;
    private final Quotient quotient;
    private final Cells cells;
    private final Route scratch = new Route();
    private final int heaviest;
    private final int[] pool;
    private int pooled;

    /** Works on the routes in place. The pool starts empty, whatever is unplaced. */
    Board(Routes routes, int steps) {
        this.routes = routes;
        instance = routes.genes().instance();
        quotient = routes.genes().quotient();
        int[] freeCosts = new int[quotient.resources()];
        Arrays.fill(freeCosts, 1);
        cells = new Cells(freeCosts, steps);
        pool = new int[routes.demands()];
        heaviest = Math.max(2, Rows.IMPOSSIBLE / 4 / UNIT / (routes.longest() + 1));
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

    /** Whether a route would evict nobody. */
    boolean isFree(Route route) {
        for (int i = 0; i < route.size(); i++) {
            if (cells.holder(quotient.resource(route.element(i)), route.step(i)) != Cells.NOBODY) {
                return false;
            }
        }
        return true;
    }

    /** Gives an unplaced demand a route, and moves whoever is in the way to the pool. */
    void place(int demand, Route route) {
        for (int i = 0; i < route.size(); i++) {
            int holder = cells.holder(quotient.resource(route.element(i)), route.step(i));
            if (holder != Cells.NOBODY) {
                lift(holder);
                addToPool(holder);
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

    /** Makes an unplaced demand dearer to evict. All weights are halved before a route's cost could overflow. */
    void addWeight(int demand) {
        if (routes.weight(demand) >= heaviest) {
            for (int other = 0; other < routes.demands(); other++) {
                routes.setWeight(other, (routes.weight(other) + 1) / 2);
            }
            claimAll();
        }
        routes.setWeight(demand, routes.weight(demand) + 1);
    }

    private void claimAll() {
        for (int demand = 0; demand < routes.demands(); demand++) {
            routes.setWeight(demand, Math.min(heaviest, routes.weight(demand)));
            routes.read(demand, scratch);
            mark(scratch, demand);
        }
    }

    private void mark(Route route, int holder) {
        int price = holder == Cells.NOBODY ? 0 : routes.weight(holder) * UNIT;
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
