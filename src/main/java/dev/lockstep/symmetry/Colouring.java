package dev.lockstep.symmetry;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Node colours, refined until nodes of one colour have equally coloured neighbours. A colour is a hash of how it arose,
 * so an automorphism keeps it. A collision can only hide an automorphism, since every candidate is checked.
 */
final class Colouring {
    private final Network network;
    private final long[] colours;
    private final long[] sorted;

    private Colouring(Network network, long[] colours) {
        this.network = network;
        this.colours = colours;
        sorted = colours.clone();
        Arrays.sort(sorted);
    }

    static Colouring of(Network network, int[] initialColours, Effort effort) {
        long[] colours = new long[network.nodes()];
        Arrays.setAll(colours, node -> mix(2L * initialColours[node] + (network.isTerminal(node) ? 1 : 0)));
        return new Colouring(network, colours).refined(effort);
    }

    /** The refined colouring in which a node has a colour of its own. */
    Colouring individualised(int node, Effort effort) {
        Distances distances = network.distances();
        long[] next = new long[colours.length];
        Arrays.setAll(next, other -> mix(colours[other] + 1 + distances.between(other, node)));
        return new Colouring(network, next).refined(effort);
    }

    long colour(int node) {
        return colours[node];
    }

    int[] nodesOf(long colour) {
        return IntStream.range(0, colours.length)
                .filter(node -> colours[node] == colour)
                .toArray();
    }

    /** A node that shares its colour with another, or -1. */
    int nodeInNonSingletonCell() {
        for (int i = 1; i < sorted.length; i++) {
            if (sorted[i] == sorted[i - 1]) {
                return nodesOf(sorted[i])[0];
            }
        }
        return -1;
    }

    /** Whether both have as many nodes of each colour. */
    boolean matches(Colouring other) {
        return Arrays.equals(sorted, other.sorted);
    }

    /** A permutation that takes these colours to a matching colouring's and moves as few nodes as it can. */
    int[] guessMap(Colouring other) {
        int[] map = IntStream.range(0, colours.length).toArray();
        int[] moved = Arrays.stream(map)
                .filter(node -> colours[node] != other.colours[node])
                .toArray();
        int[] sources = byColour(moved);
        int[] images = other.byColour(moved);
        for (int i = 0; i < sources.length; i++) {
            map[sources[i]] = images[i];
        }
        return map;
    }

    private int[] byColour(int[] nodes) {
        return Arrays.stream(nodes)
                .mapToLong(node -> (long) Arrays.binarySearch(sorted, colours[node]) << 32 | node)
                .sorted()
                .mapToInt(ranked -> (int) ranked)
                .toArray();
    }

    private Colouring refined(Effort effort) {
        Colouring current = this;
        while (true) {
            effort.spend(10L * network.channels() + 80L * network.nodes());
            Colouring next = current.withNeighbours();
            if (next.cells() <= current.cells()) {
                return next;
            }
            current = next;
        }
    }

    private Colouring withNeighbours() {
        long[] next = colours.clone();
        for (int channel = 0; channel < network.channels(); channel++) {
            next[network.from(channel)] += mix(colours[network.to(channel)] + 1);
            next[network.to(channel)] += mix(colours[network.from(channel)] + 2);
        }
        return new Colouring(network, next);
    }

    private int cells() {
        int cells = 1;
        for (int i = 1; i < sorted.length; i++) {
            cells += sorted[i] == sorted[i - 1] ? 0 : 1;
        }
        return cells;
    }

    private static long mix(long value) {
        long mixed = (value ^ (value >>> 31) ^ 0x5DEECE66DL) * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 29)) * 0xD6E8FEB86659FD93L;
    }
}
