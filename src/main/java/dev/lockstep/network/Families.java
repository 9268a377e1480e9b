package dev.lockstep.network;

import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Builds a network from a spec such as {@code mesh:4x4}. */
public final class Families {
    private Families() {}

    public static Network parse(String typed) {
        String spec = Names.fold(typed);
        String[] parts = spec.split(":", 2);
        int[] numbers = parts.length == 1
                ? new int[0]
                : Arrays.stream(parts[1].split("[x,]", -1))
                        .mapToInt(size -> Names.number("a size in " + spec, size, 1, Limit.NODES.most()))
                        .toArray();
        return switch (parts[0]) {
            case "mesh" -> grid(spec, numbers, false);
            case "torus", "ring" -> grid(spec, numbers, true);
            case "hypercube" ->
                grid(
                        spec,
                        java.util.stream.IntStream.range(0, numbers[0])
                                .map(d -> 2)
                                .toArray(),
                        false);
            case "spidergon" -> chorded(spec, numbers[0], numbers[0] / 2);
            case "octagon" -> chorded(spec, 8, 4);
            case "heawood" -> chorded(spec, 14, 5, -5);
            case "levi" -> chorded(spec, 30, -13, -9, 7, -7, 9, 13);
            case "petersen" -> petersen();
            case "kautz" -> kautz(spec, numbers[0], numbers[1]);
            default -> throw Names.unknown("network", typed, List.of("mesh", "torus", "ring", "hypercube"));
        };
    }

    private static Network grid(String spec, int[] sizes, boolean wrapped) {
        double nodes = Arrays.stream(sizes).asDoubleStream().reduce(1, (a, b) -> a * b);
        Limit.NODES.check(spec, nodes);
        Grid grid = new Grid(sizes, wrapped);
        NetworkBuilder builder = NetworkBuilder.numbered(spec, (int) nodes);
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

    /** A ring with chords in LCF notation. */
    private static Network chorded(String spec, int nodes, int... chords) {
        NetworkBuilder builder = NetworkBuilder.numbered(spec, nodes);
        for (int node = 0; node < nodes; node++) {
            builder.addLink(node, (node + 1) % nodes);
            builder.addChannel(node, Math.floorMod(node + chords[node % chords.length], nodes));
        }
        return builder.buildSpec(null);
    }

    private static Network petersen() {
        NetworkBuilder builder = NetworkBuilder.numbered("petersen", 10);
        for (int i = 0; i < 5; i++) {
            builder.addLink(i, (i + 1) % 5);
            builder.addLink(i, i + 5);
            builder.addLink(i + 5, (i + 2) % 5 + 5);
        }
        return builder.buildSpec(null);
    }

    private static Network kautz(String spec, int degree, int length) {
        Limit.NODES.check(spec, (degree + 1) * Math.pow(degree, length - 1));
        List<String> words = List.of("");
        for (int i = 0; i < length; i++) {
            words = words.stream()
                    .flatMap(word -> extensions(word, degree).stream())
                    .toList();
        }
        NetworkBuilder builder = NetworkBuilder.numbered(spec, words.size());
        for (int node = 0; node < words.size(); node++) {
            for (String longer : extensions(words.get(node), degree)) {
                builder.addChannel(node, java.util.Collections.binarySearch(words, longer.substring(1)));
            }
        }
        return builder.buildSpec(null);
    }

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
