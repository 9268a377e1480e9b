package dev.lockstep.report.page.layout;

import dev.lockstep.graph.BreadthFirstSearch;
import dev.lockstep.network.Network;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A network without directions or lanes: for each node, its neighbours in ascending order. */
final class UndirectedGraph {
    static final int UNREACHED = -1;

    private final int[][] neighbours;

    /** The part of a network from one node on, renumbered from 0. */
    UndirectedGraph(Network network, int firstNode) {
        List<SortedSet<Integer>> near = Stream.<SortedSet<Integer>>generate(TreeSet::new)
                .limit(network.nodes() - firstNode)
                .toList();
        for (int channel = 0; channel < network.channels(); channel++) {
            int from = network.from(channel) - firstNode;
            int to = network.to(channel) - firstNode;
            if (from >= 0 && to >= 0) {
                near.get(from).add(to);
                near.get(to).add(from);
            }
        }
        neighbours = near.stream()
                .map(nodes -> nodes.stream().mapToInt(node -> node).toArray())
                .toArray(int[][]::new);
    }

    int size() {
        return neighbours.length;
    }

    IntStream nodes() {
        return IntStream.range(0, size());
    }

    IntStream neighbours(int node) {
        return Arrays.stream(neighbours[node]);
    }

    int degree(int node) {
        return neighbours[node].length;
    }

    int links() {
        return nodes().map(this::degree).sum() / 2;
    }

    boolean joins(int one, int other) {
        return Arrays.binarySearch(neighbours[one], other) >= 0;
    }

    /** Each node's hops from the nearest of one or more sources, or {@link #UNREACHED}. */
    int[] hopsFrom(IntStream sources) {
        BreadthFirstSearch search = new BreadthFirstSearch(size());
        int[] starts = sources.toArray();
        search.start(starts[0]);
        Arrays.stream(starts).forEach(source -> search.reach(source, BreadthFirstSearch.NONE));
        while (search.hasNext()) {
            int node = search.next();
            for (int next : neighbours[node]) {
                search.reach(next, node);
            }
        }
        return nodes().map(node -> search.isReached(node) ? search.depth(node) : UNREACHED)
                .toArray();
    }
}
