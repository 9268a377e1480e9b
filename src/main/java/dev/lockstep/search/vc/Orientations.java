package dev.lockstep.search.vc;

import dev.lockstep.network.Network;
import dev.lockstep.network.UpDownOrientation;
import java.util.Arrays;
import java.util.SplittableRandom;

/** The up/down orientations that the search uses against deadlock. */
public final class Orientations {
    private static final long UNSEEN = Long.MAX_VALUE;

    private Orientations() {}

    /** Down is away from node 0. */
    public static UpDownOrientation standard(Network network) {
        return UpDownOrientation.ofDepths(network, node -> network.distances().between(0, node));
    }

    /** Down is the order in which a search from a random root meets the nodes: breadth first, depth first, or by id. */
    public static UpDownOrientation random(Network network, SplittableRandom random) {
        int order = random.nextInt(3);
        long[] keys = new long[network.nodes()];
        int[] ranks = new int[network.nodes()];
        Arrays.fill(keys, UNSEEN);
        Arrays.fill(ranks, -1);
        int node = random.nextInt(ranks.length);
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[node] = rank;
            for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
                int next = network.to(channel);
                keys[next] = switch (order) {
                    case 0 -> Math.min(keys[next], (long) rank << 16 | random.nextInt(1 << 16));
                    case 1 -> -((long) rank << 16 | random.nextInt(1 << 16));
                    default -> next;
                };
            }
            for (int other = 0; other < ranks.length; other++) {
                node = ranks[other] < 0 && (ranks[node] >= 0 || keys[other] < keys[node]) ? other : node;
            }
        }
        return UpDownOrientation.ofDepths(network, ranked -> ranks[ranked]);
    }
}
