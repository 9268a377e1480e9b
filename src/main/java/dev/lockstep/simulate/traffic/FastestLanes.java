package dev.lockstep.simulate.traffic;

import dev.lockstep.network.Network;
import dev.lockstep.simulate.engine.LinkLatencies;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Spreads packets at random over the parallel channels between two nodes that have the least latency. */
final class FastestLanes {
    /** By lane 0 of each connection. */
    private final int[][] lanes;

    FastestLanes(Network network, LinkLatencies links) {
        lanes = new int[network.channels()][];
        for (int first = 0, end; first < lanes.length; first = end) {
            end = first + network.lanes(network.from(first), network.to(first));
            int least = IntStream.range(first, end).map(links::of).min().orElseThrow();
            lanes[first] = IntStream.range(first, end)
                    .filter(lane -> links.of(lane) == least)
                    .toArray();
        }
    }

    /** Takes lane 0, and draws no random number where there is no choice. */
    int draw(int first, SplittableRandom random) {
        int[] choices = lanes[first];
        return choices[choices.length == 1 ? 0 : random.nextInt(choices.length)];
    }
}
