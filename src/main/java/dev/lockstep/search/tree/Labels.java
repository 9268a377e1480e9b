package dev.lockstep.search.tree;

import java.util.Arrays;

/** The labels of one Dijkstra search, which are partial routes, as rows of one array. Each points to the one that it extends. */
final class Labels {
    static final int NONE = -1;

    private static final int NODE = 0;
    private static final int TIME = 1;
    private static final int COST = 2;
    private static final int PREVIOUS = 3;
    private static final int CHANNEL = 4;
    private static final int ANCHOR = 5;
    private static final int HOPS = 6;
    private static final int VICTIM = 7;
    private static final int WIDTH = 8;

    private int[] rows = new int[256 * WIDTH];
    private int size;

    void clear() {
        size = 0;
    }

    int size() {
        return size;
    }

    /** The end of a transfer at a terminal, from which the route goes on as {@code previous} says. */
    int arrival(int terminal, int time, int cost, int previous, int victim) {
        return add(terminal, time, cost, previous, NONE, terminal, 0, victim);
    }

    /** The same transfer one hop longer. */
    int extension(int previous, int channel, int node, int time, int cost, int victim) {
        return add(node, time, cost, previous, channel, anchor(previous), hops(previous) + 1, victim);
    }

    private int add(int node, int time, int cost, int previous, int channel, int anchor, int hops, int victim) {
        int row = size * WIDTH;
        if (row == rows.length) {
            rows = Arrays.copyOf(rows, 2 * row);
        }
        rows[row + NODE] = node;
        rows[row + TIME] = time;
        rows[row + COST] = cost;
        rows[row + PREVIOUS] = previous;
        rows[row + CHANNEL] = channel;
        rows[row + ANCHOR] = anchor;
        rows[row + HOPS] = hops;
        rows[row + VICTIM] = victim;
        return size++;
    }

    int node(int label) {
        return rows[label * WIDTH + NODE];
    }

    int time(int label) {
        return rows[label * WIDTH + TIME];
    }

    int cost(int label) {
        return rows[label * WIDTH + COST];
    }

    int previous(int label) {
        return rows[label * WIDTH + PREVIOUS];
    }

    int channel(int label) {
        return rows[label * WIDTH + CHANNEL];
    }

    /** The terminal at which the label's transfer ends. */
    int anchor(int label) {
        return rows[label * WIDTH + ANCHOR];
    }

    int hops(int label) {
        return rows[label * WIDTH + HOPS];
    }

    /** The demand whose eviction was paid for last, so that its further cells are free. */
    int victim(int label) {
        return rows[label * WIDTH + VICTIM];
    }
}
