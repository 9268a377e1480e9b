package dev.lockstep.bound;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Looks for heavily loaded cuts in the graph itself, whatever its nodes are called. The seeds are the groups of each {@link Partition}; the nodes nearer to
 * one end of a channel than to the other, which on a grid are its planes; balls round a node; and clusters grown round
 * a node. Each is then improved a node at a time. Seeds are fewer on large networks, to keep the work bounded.
 */
final class CutSearch {
    /** The approximate budget of each family of seeds, in visits to nodes, channels and pairs. */
    private static final long MAX_WORK = 1_500_000;

    private static final int MAX_SEEDS = 64;
    private static final int MAX_PASSES = 8;
    private static final int MAX_GROUPS_TRIED = 8;
    private static final int EFFORT_PER_VISIT = 12;

    private final Network network;
    private final Distances distances;
    private final List<Integer> senders;
    private final long size;
    private final Cut cut;
    private final Effort effort;
    private final List<Partition> partitions;
    private final Map<BitSet, Double> loads = new LinkedHashMap<>();

    CutSearch(BoundContext context, Effort effort) {
        this.effort = effort;
        partitions = context.partitions(effort);
        network = context.network();
        distances = network.distances();
        senders = context.collective().senders();
        size = (long) network.nodes()
                + network.channels()
                + context.parts().stream().mapToInt(part -> part.pairs().size()).sum();
        cut = new Cut(context);
    }

    /** The inside of each of the most heavily loaded cuts found, heaviest first. */
    List<BitSet> mostLoaded(int count) {
        for (Partition partition : partitions) {
            for (int group = 0;
                    group < Math.min(MAX_GROUPS_TRIED, partition.groups()) && !effort.exhausted();
                    group++) {
                improve(partition.members(group));
            }
        }
        splitAtChannels();
        for (int centre : centres()) {
            if (effort.exhausted()) {
                break;
            }
            sweep(ball(centre));
            sweep(cluster(centre));
        }
        return loads.entrySet().stream()
                .sorted(Map.Entry.<BitSet, Double>comparingByValue().reversed())
                .limit(count)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Splits at every channel that no earlier split has cut, the middle one first, where a mesh is narrowest. */
    private void splitAtChannels() {
        boolean[] covered = new boolean[network.channels()];
        long seeds = Math.max(2, 2 * MAX_WORK / size);
        for (int i = 0; i < covered.length && seeds > 0 && !effort.exhausted(); i++) {
            int channel = (i + covered.length / 2) % covered.length;
            if (!covered[channel]) {
                BitSet near = nearerToStart(channel);
                for (int other = 0; other < covered.length; other++) {
                    covered[other] |= near.get(network.from(other)) != near.get(network.to(other));
                }
                improve(near);
                seeds--;
            }
        }
    }

    private BitSet nearerToStart(int channel) {
        BitSet near = new BitSet();
        for (int node = 0; node < network.nodes(); node++) {
            near.set(
                    node,
                    distances.between(node, network.from(channel)) < distances.between(node, network.to(channel)));
        }
        return near;
    }

    /** The first sender, and terminals evenly spread over the ranks. */
    private List<Integer> centres() {
        long affordable = MAX_WORK / (size + (long) network.nodes() * network.nodes() / 8);
        int count = (int) Math.min(network.terminals(), Math.max(2, Math.min(MAX_SEEDS, affordable)));
        return IntStream.concat(
                        IntStream.of(senders.get(0)),
                        IntStream.range(0, count).map(i -> (2 * i + 1) * network.terminals() / (2 * count)))
                .distinct()
                .boxed()
                .toList();
    }

    private List<Integer> ball(int centre) {
        return IntStream.range(0, network.nodes())
                .boxed()
                .sorted(Comparator.comparingInt(node -> distances.between(centre, node)))
                .toList();
    }

    /** The nodes in the order of always adding the neighbour that widens the boundary least. */
    private List<Integer> cluster(int centre) {
        List<Integer> order = new ArrayList<>();
        BitSet taken = new BitSet();
        BitSet frontier = new BitSet();
        int[] attached = new int[network.nodes()];
        for (int node = centre; node >= 0; node = bestNeighbour(frontier, attached)) {
            order.add(node);
            taken.set(node);
            for (int i = 0; i < degree(node); i++) {
                int neighbour = i < network.outDegree(node)
                        ? network.to(network.firstOut(node) + i)
                        : network.from(network.inChannel(node, i - network.outDegree(node)));
                attached[neighbour]++;
                frontier.set(neighbour);
            }
            frontier.andNot(taken);
        }
        return order;
    }

    private int bestNeighbour(BitSet frontier, int[] attached) {
        int best = -1;
        int minWidening = Integer.MAX_VALUE;
        for (int node = frontier.nextSetBit(0); node >= 0; node = frontier.nextSetBit(node + 1)) {
            int widening = degree(node) - 2 * attached[node];
            if (widening < minWidening) {
                best = node;
                minWidening = widening;
            }
        }
        return best;
    }

    private int degree(int node) {
        return network.outDegree(node) + network.inDegree(node);
    }

    /** Improves the best of the cuts between a prefix of the order and the rest. */
    private void sweep(List<Integer> order) {
        effort.spend(EFFORT_PER_VISIT * size + (long) network.nodes() * network.nodes() / 4);
        cut.moveTo(new BitSet());
        int bestCount = 0;
        double best = 0;
        for (int count = 1; count <= order.size(); count++) {
            cut.flip(order.get(count - 1));
            if (cut.load() > best) {
                best = cut.load();
                bestCount = count;
            }
        }
        BitSet inside = new BitSet();
        order.subList(0, bestCount).forEach(inside::set);
        improve(inside);
    }

    private void improve(BitSet inside) {
        effort.spend(EFFORT_PER_VISIT * size / 2);
        if (loads.containsKey(inside)) {
            return;
        }
        cut.moveTo(inside);
        loads.put(inside, cut.load());
        int passes = 0;
        while (passes < MAX_PASSES && !effort.exhausted() && applyImprovingFlips()) {
            passes++;
        }
        loads.putIfAbsent(cut.inside(), cut.load());
    }

    private boolean applyImprovingFlips() {
        effort.spend(2 * EFFORT_PER_VISIT * size);
        double first = cut.load();
        double best = first;
        for (int node = 0; node < network.nodes(); node++) {
            cut.flip(node);
            if (cut.load() > best) {
                best = cut.load();
            } else {
                cut.flip(node);
            }
        }
        return best > first;
    }
}
