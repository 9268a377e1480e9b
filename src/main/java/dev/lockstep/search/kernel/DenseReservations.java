package dev.lockstep.search.kernel;

import java.util.Arrays;

/** Reservations as an array over time for each resource, so that a path can be priced at all times in vector loops. */
final class DenseReservations implements Reservations {
    /** A cost and a holder. */
    static final int BYTES_PER_CELL = 2 * Integer.BYTES;

    private final int[][] costs;
    private final int[][] holders;
    private final int[] baseCosts;

    /** All cells start free, at the base cost of their resource. A claim may hold so many beyond the last step. */
    DenseReservations(int[] baseCosts, int steps, int overhang) {
        this.baseCosts = baseCosts;
        costs = new int[baseCosts.length][steps];
        holders = new int[baseCosts.length][steps + overhang];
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
    public void claim(int resource, int from, int span, int reach, int demand, int price) {
        if (span == 1) {
            holders[resource][from] = demand;
            costs[resource][from] += price;
            return;
        }
        Arrays.fill(holders[resource], from, from + span, demand);
        int[] row = costs[resource];
        for (int time = Math.max(0, from - reach), end = Math.min(row.length, from + span); time < end; time++) {
            row[time] += price;
        }
    }

    @Override
    public void release(int resource, int from, int span, int reach, int price) {
        claim(resource, from, span, reach, NOBODY, -price);
    }
}
