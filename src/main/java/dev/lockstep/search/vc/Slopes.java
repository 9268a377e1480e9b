package dev.lockstep.search.vc;

import dev.lockstep.network.Network;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Calls each channel up or down, by ranking the nodes by their distance from node 0. Paths that climb and then descend
 * cannot wait for each other in a cycle, so a path is safe if it takes the next virtual channel whenever it climbs
 * again. Its <em>phase</em> counts its changes of slope from 0, and its virtual channel is half of that.
 */
public final class Slopes {
    private final boolean[] down;

    public Slopes(Network network) {
        Comparator<Integer> rank = Comparator.<Integer>comparingInt(
                        node -> network.distances().between(0, node))
                .thenComparingInt(node -> node);
        down = new boolean[network.channels()];
        IntStream.range(0, down.length).forEach(c -> down[c] = rank.compare(network.from(c), network.to(c)) < 0);
    }

    public int after(int phase, int channel) {
        return down[channel] == (phase % 2 == 1) ? phase : phase + 1;
    }
}
