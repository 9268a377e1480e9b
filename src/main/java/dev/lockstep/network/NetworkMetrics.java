package dev.lockstep.network;

import java.util.IntSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The figures by which networks are compared, in O(nodes * channels).
 *
 * @param links the pairs of opposite channels; the remaining channels are one-way
 * @param minDegree the fewest channels that leave a node
 * @param diameter the most hops between two terminals, of those that a path joins
 * @param meanDistance the mean hops between two different terminals, of those that a path joins
 * @param disconnectedPair two terminals that no path joins, in words
 */
public record NetworkMetrics(
        int links, int minDegree, int maxDegree, int diameter, double meanDistance, Optional<String> disconnectedPair) {

    public static NetworkMetrics of(Network network) {
        IntSummaryStatistics degrees =
                IntStream.range(0, network.nodes()).map(network::outDegree).summaryStatistics();
        IntSummaryStatistics hops = new IntSummaryStatistics();
        Optional<String> disconnectedPair = Optional.empty();
        Distances distances = network.distances();
        for (int sink = 0; sink < network.terminals(); sink++) {
            for (int source = 0; source < network.terminals(); source++) {
                if (source != sink && distances.reaches(source, sink)) {
                    hops.accept(distances.between(source, sink));
                } else if (source != sink && disconnectedPair.isEmpty()) {
                    disconnectedPair = Optional.of(
                            "no path leads from '" + network.name(source) + "' to '" + network.name(sink) + "'");
                }
            }
        }
        long paired = IntStream.range(0, network.channels())
                .filter(channel -> network.opposite(channel) >= 0)
                .count();
        return new NetworkMetrics(
                (int) (paired / 2),
                degrees.getMin(),
                degrees.getMax(),
                Math.max(0, hops.getMax()),
                hops.getAverage(),
                disconnectedPair);
    }
}
