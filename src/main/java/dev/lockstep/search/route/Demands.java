package dev.lockstep.search.route;

import dev.lockstep.schedule.Collective;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The private chunks of a collective, numbered by sender, then receiver, then piece. */
final class Demands {
    private final int nodes;
    /** For each demand, {@code sender * nodes + receiver}. */
    private final int[] pairs;

    private Demands(int nodes, int[] pairs) {
        this.nodes = nodes;
        this.pairs = pairs;
    }

    static Demands of(Collective collective, int nodes) {
        IntStream.Builder pairs = IntStream.builder();
        collective.forEachPair((sender, receiver, pieces) -> {
            for (int piece = 0; piece < pieces; piece++) {
                pairs.add(sender * nodes + receiver);
            }
        });
        return new Demands(nodes, pairs.build().toArray());
    }

    /** One demand from every node to every node, itself included. */
    static Demands square(int nodes) {
        return new Demands(nodes, IntStream.range(0, nodes * nodes).toArray());
    }

    int count() {
        return pairs.length;
    }

    int sender(int demand) {
        return pairs[demand] / nodes;
    }

    int receiver(int demand) {
        return pairs[demand] % nodes;
    }

    int piece(int demand) {
        int first = demand;
        for (int stride = 1; first > 0 && pairs[first - 1] == pairs[demand]; stride *= 2) {
            stride = first >= stride && pairs[first - stride] == pairs[demand] ? stride : 1;
            first -= stride;
        }
        return demand - first;
    }

    /** The demand, or -1 if the collective has none such. */
    int find(int sender, int receiver, int piece) {
        int pair = sender * nodes + receiver;
        int any = Arrays.binarySearch(pairs, pair);
        if (any < 0 || piece < 0) {
            return -1;
        }
        long demand = (long) any - piece(any) + piece;
        return demand < pairs.length && pairs[(int) demand] == pair ? (int) demand : -1;
    }

    /** Where a permutation of the nodes takes a demand, or -1. */
    int image(int demand, int[] permutation) {
        return find(permutation[sender(demand)], permutation[receiver(demand)], piece(demand));
    }
}
