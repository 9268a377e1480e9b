package dev.lockstep.search.kernel;

import java.util.Arrays;

/** Reservations as an array over time for each resource, so that a path can be priced at all times in vector loops. */
final class DenseReservations implements Reservations {
    /** A cost and a holder. */
    static final int BYTES_PER_CELL = 2 * Integer.BYTES;

    private final int[][] costs;
    private final int[][] holders;
    private final int[] baseCosts;

    /** All cells start free, at the base cost of their resource. */
    DenseReservations(int[] baseCosts, int steps) {
        this.baseCosts = baseCosts;
        costs = new int[baseCosts.length][steps];
        holders = new int[baseCosts.length][steps];
        for (int resource = 0; resource < baseCosts.length; resource++) {
            Arrays.fill(costs[resource], baseCosts[resource]);
            Arrays.fill(holders[resource], NOBODY);
        }
    }

    @Override
    public int holder(int resource, int time) {
        return holders[resource][time];
    }

    @Override
    public int[] costs(int resource) {
        return costs[resource];
    }

    @Override
    public int baseCost(int resource) {
        return baseCosts[resource];
    }

    @Override
    public void setBaseCost(int resource, int cost) {
        int[] row = costs[resource];
        int rise = cost - baseCosts[resource];
        baseCosts[resource] = cost;
        for (int time = 0; time < row.length; time++) {
            row[time] += rise;
        }
    }

    @Override
    public void claim(int resource, int from, int span, int demand, int price) {
        int time = from;
        do {
            holders[resource][time] = demand;
            costs[resource][time] = baseCosts[resource] + price;
        } while (++time < from + span);
    }

    @Override
    public void release(int resource, int from, int span) {
        claim(resource, from, span, NOBODY, 0);
    }
}
