package dev.lockstep.search.vc;

import dev.lockstep.network.Network;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;

/**
 * Calls each channel up or down, by ranking the nodes. Paths that climb and then descend cannot wait for each other in a
 * cycle, so a path is safe if it takes the next virtual channel whenever it climbs again. Its <em>phase</em> counts its
 * changes of slope from 0, and its virtual channel is half of that.
 */
public final class Slopes {
    private static final long UNSEEN = Long.MAX_VALUE;

    private final boolean[] down;

    private Slopes(Network network, IntToLongFunction rank) {
        down = new boolean[network.channels()];
        for (int channel = 0; channel < down.length; channel++) {
            down[channel] = rank.applyAsLong(network.from(channel)) < rank.applyAsLong(network.to(channel));
        }
    }

    /** Ranks the nodes by their distance from node 0. */
    public static Slopes of(Network network) {
        return new Slopes(network, node -> (long) network.distances().between(0, node) * network.nodes() + node);
    }

    /** Ranks the nodes as a search from a random root meets them: breadth first, depth first, or the lowest id first. */
    public static Slopes random(Network network, SplittableRandom random) {
        int order = random.nextInt(3);
        long[] urgency = new long[network.nodes()];
        long[] rank = new long[network.nodes()];
        Arrays.fill(urgency, UNSEEN);
        Arrays.fill(rank, -1);
        int node = random.nextInt(rank.length);
        for (int time = 0; time < rank.length; time++) {
            rank[node] = time;
            for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
                int next = network.to(channel);
                urgency[next] = switch (order) {
                    case 0 -> Math.min(urgency[next], (long) time << 16 | random.nextInt(1 << 16));
                    case 1 -> -((long) time << 16 | random.nextInt(1 << 16));
                    default -> next;
                };
            }
            for (int other = 0; other < rank.length; other++) {
                node = rank[other] < 0 && (rank[node] >= 0 || urgency[other] < urgency[node]) ? other : node;
            }
        }
        return new Slopes(network, ranked -> rank[ranked]);
    }

    public int after(int phase, int channel) {
        return down[channel] == (phase % 2 == 1) ? phase : phase + 1;
    }
}
