package dev.lockstep.search.genome;

import java.util.Arrays;

/**
 * Who holds each (resource, step) cell, and what it costs to take it. A resource's costs are one array over the steps,
 * so that a router can price a path in all steps with loops that the JIT vectorises.
 */
public final class Cells {
    public static final int NOBODY = -1;

    private final int steps;
    private final int[][] costs;
    private final int[][] holders;
    private final int[] freeCosts;

    /** All cells start free, each at its resource's entry of {@code freeCosts}. */
    public Cells(int[] freeCosts, int steps) {
        this.steps = steps;
        this.freeCosts = freeCosts;
        costs = new int[freeCosts.length][steps];
        holders = new int[freeCosts.length][steps];
        for (int resource = 0; resource < freeCosts.length; resource++) {
            Arrays.fill(costs[resource], freeCosts[resource]);
            Arrays.fill(holders[resource], NOBODY);
        }
    }

    public int resources() {
        return costs.length;
    }

    public int steps() {
        return steps;
    }

    /** The live costs of a resource by step, to be read only. */
    public int[] costs(int resource) {
        return costs[resource];
    }

    public int holder(int resource, int step) {
        return holders[resource][step];
    }

    /** Gives a cell to a demand, which it will cost {@code price} more than a free cell to evict. */
    public void claim(int resource, int step, int demand, int price) {
        holders[resource][step] = demand;
        costs[resource][step] = freeCosts[resource] + price;
    }

    /** Changes what all cells of a resource cost, taken or free. */
    public void setFreeCost(int resource, int cost) {
        int[] row = costs[resource];
        int rise = cost - freeCosts[resource];
        freeCosts[resource] = cost;
        for (int step = 0; step < row.length; step++) {
            row[step] += rise;
        }
    }

    public void release(int resource, int step) {
        holders[resource][step] = NOBODY;
        costs[resource][step] = freeCosts[resource];
    }
}
