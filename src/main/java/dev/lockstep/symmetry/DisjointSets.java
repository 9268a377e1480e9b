package dev.lockstep.symmetry;

import java.util.stream.IntStream;

/** Union-find over the numbers below a count, without boxing. A class is known by its lowest member. */
final class DisjointSets {
    private final int[] parent;

    DisjointSets(int count) {
        parent = IntStream.range(0, count).toArray();
    }

    int find(int member) {
        int at = member;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }

    void union(int one, int other) {
        int first = find(one);
        int second = find(other);
        parent[Math.max(first, second)] = Math.min(first, second);
    }
}
