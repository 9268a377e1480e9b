package dev.lockstep.network;

import dev.lockstep.input.Limit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The families in which every node is a terminal. Schedule files rely on their numbering, so it never changes. */
final class DirectNetworks {
    private DirectNetworks() {}

    /** A dimension of size 1 has no links and changes no id, so the coordinates leave it out. */
    static Network grid(NetworkSpec spec, boolean wrapped) {
        int[] sizes = IntStream.range(0, spec.numbers().size())
                .map(dimension -> spec.size(dimension, 1))
                .filter(size -> size > 1)
                .toArray();
        return grid(spec, sizes, wrapped);
    }

    static Network hypercube(NetworkSpec spec) {
        Limit.NODES.check(spec.toString(), Math.pow(2, spec.size(0, 1)));
        int[] sizes = new int[spec.size(0, 1)];
        Arrays.fill(sizes, 2);
        return grid(spec, sizes, false);
    }

    static Network spidergon(NetworkSpec spec) {
        int nodes = spec.size(0, 4);
        spec.require(nodes % 2 == 0, "an even number of nodes");
        return chordedRing(spec, nodes, nodes / 2);
    }

    /** A ring with chords in LCF notation, in which each chord is named from both its ends. */
    static Network chordedRing(NetworkSpec spec, int nodes, int... chords) {
        NetworkBuilder builder = spec.start(nodes, 0, 3.0 * nodes);
        for (int node = 0; node < nodes; node++) {
            builder.addLink(node, (node + 1) % nodes);
            builder.addChannel(node, Math.floorMod(node + chords[node % chords.length], nodes));
        }
        return builder.buildSpec(null);
    }

    static Network petersen(NetworkSpec spec) {
        NetworkBuilder builder = spec.start(10, 0, 30);
        for (int i = 0; i < 5; i++) {
            builder.addLink(i, (i + 1) % 5);
            builder.addLink(i, i + 5);
            builder.addLink(i + 5, (i + 2) % 5 + 5);
        }
        return builder.buildSpec(null);
    }

    static Network kautz(NetworkSpec spec) {
        int degree = spec.size(0, 1);
        // Over two letters there are two words of any length, and they shift into each other.
        int length = Math.min(spec.size(1, 1), degree == 1 ? 1 : Integer.MAX_VALUE);
        double nodes = (degree + 1.0) * Math.pow(degree, length - 1.0);
        NetworkBuilder builder = spec.start(nodes, 0, nodes * degree);
        List<String> words = List.of("");
        for (int i = 0; i < length; i++) {
            words = words.stream()
                    .flatMap(word -> extensions(word, degree).stream())
                    .toList();
        }
        for (int node = 0; node < words.size(); node++) {
            for (String longer : extensions(words.get(node), degree)) {
                builder.addChannel(node, Collections.binarySearch(words, longer.substring(1)));
            }
        }
        return builder.buildSpec(null);
    }

    static Network oneWayRing(NetworkSpec spec) {
        int nodes = spec.size(0, 2);
        NetworkBuilder builder = spec.start(nodes, 0, nodes);
        for (int node = 0; node < nodes; node++) {
            builder.addChannel(node, (node + 1) % nodes);
        }
        return builder.buildSpec(null);
    }

    static Network complete(NetworkSpec spec) {
        int nodes = spec.size(0, 2);
        NetworkBuilder builder = spec.start(nodes, 0, nodes * (nodes - 1.0));
        linkAllPairs(builder, 0, nodes);
        return builder.buildSpec(null);
    }

    static Network star(NetworkSpec spec) {
        int nodes = spec.size(0, 2);
        NetworkBuilder builder = spec.start(nodes, 0, 2.0 * (nodes - 1));
        for (int node = 1; node < nodes; node++) {
            builder.addLink(0, node);
        }
        return builder.buildSpec(null);
    }

    static void linkAllPairs(NetworkBuilder builder, int first, int count) {
        for (int one = first; one < first + count; one++) {
            for (int other = first; other < one; other++) {
                builder.addLink(one, other);
            }
        }
    }

    private static Network grid(NetworkSpec spec, int[] sizes, boolean wrapped) {
        double nodes = Arrays.stream(sizes).asDoubleStream().reduce(1, (a, b) -> a * b);
        NetworkBuilder builder = spec.start(nodes, 0, 0);
        Grid grid = new Grid(sizes, wrapped);
        for (int node = 0; node < nodes; node++) {
            for (int dimension = 0; dimension < sizes.length; dimension++) {
                int next = grid.neighbour(node, dimension, 1);
                if (next >= 0) {
                    builder.addLink(node, next);
                }
            }
        }
        return builder.buildSpec(grid);
    }

    /** The word with each letter appended that differs from its last. */
    private static List<String> extensions(String word, int degree) {
        List<String> longer = new ArrayList<>();
        for (char letter = 0; letter <= degree; letter++) {
            if (word.isEmpty() || word.charAt(word.length() - 1) != letter) {
                longer.add(word + letter);
            }
        }
        return longer;
    }
}
