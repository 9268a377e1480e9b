package dev.lockstep.bound;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArborescencesTest {
    private static final int VERTICES = 5;
    private static final long ALL = (1 << VERTICES) - 1;

    @Test
    void aSpanningTreeIsACheapestOneForEveryRootAndATreeToSomeLeavesIsNeverOverpriced() {
        RandomGenerator random = new SplittableRandom(1);
        for (int trial = 0; trial < 60; trial++) {
            double[][] costs = Stream.generate(
                            () -> random.ints(VERTICES, 0, 9).asDoubleStream().toArray())
                    .limit(VERTICES)
                    .toArray(double[][]::new);
            long leaves = trial % 2 == 0 ? ALL : random.nextLong(1, ALL);
            Arborescences trees =
                    new Arborescences(Arrays.stream(costs).map(double[]::clone).toArray(double[][]::new), ALL, leaves);
            for (int root = 0; root < VERTICES; root++) {
                double least = cheapestByEnumeration(costs, root, leaves);
                double own = cost(costs, trees.parents(root), root, leaves);
                assertThat(least).isBetween(trees.cost(root), own);
                assertThat(own).isFinite().isLessThanOrEqualTo(leaves == ALL ? trees.cost(root) : Double.MAX_VALUE);
            }
        }
    }

    private static double cheapestByEnumeration(double[][] costs, int root, long leaves) {
        return IntStream.range(0, (int) Math.pow(VERTICES, VERTICES))
                .mapToObj(code -> IntStream.iterate(code, rest -> rest / VERTICES)
                        .limit(VERTICES)
                        .map(rest -> rest % VERTICES)
                        .toArray())
                .mapToDouble(parents -> cost(costs, parents, root, leaves))
                .min()
                .orElseThrow();
    }

    /** Infinite unless the parents lead from every leaf to the root. */
    private static double cost(double[][] costs, int[] parents, int root, long leaves) {
        BitSet used = new BitSet();
        for (int leaf : BitSet.valueOf(new long[] {leaves}).stream().toArray()) {
            for (int vertex = leaf, arcs = 0; vertex != root; vertex = parents[vertex]) {
                if (arcs++ == VERTICES || parents[vertex] == Arborescences.NO_PARENT) {
                    return Double.POSITIVE_INFINITY;
                }
                used.set(vertex);
            }
        }
        return used.stream()
                .mapToDouble(vertex -> costs[parents[vertex]][vertex])
                .sum();
    }
}
