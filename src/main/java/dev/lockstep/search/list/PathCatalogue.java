package dev.lockstep.search.list;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A few different paths from each terminal to each that one transfer can reach. They come from Dijkstra searches that
 * each avoid the channels of those before, so that they cover all rails and spines.
 */
final class PathCatalogue {
    /** What a channel costs for each search that has used it, as a multiple of what the sender's first channel costs. */
    private static final double AVOIDANCE = 1_000;

    private final TimedInstance instance;
    private final Network network;
    private final boolean bypasses;
    private final Effort effort;
    private final TimeHeap open;
    private final double[] costs;
    private final int[] channels;
    private final int[] hops;
    private final int[] uses;

    private PathCatalogue(TimedInstance instance, boolean bypasses, Effort effort) {
        this.instance = instance;
        this.bypasses = bypasses;
        this.effort = effort;
        network = instance.network();
        open = new TimeHeap(network.nodes());
        costs = new double[network.nodes()];
        channels = new int[network.nodes()];
        hops = new int[network.nodes()];
        uses = new int[network.channels()];
    }

    /** The paths by their ids. Empty if there are too many, or the effort runs out. */
    static Optional<List<TimedPath>> of(TimedInstance instance, Recipe recipe, Effort effort) {
        PathCatalogue catalogue = new PathCatalogue(instance, instance.bypasses(recipe), effort);
        PathTable table = new PathTable(instance);
        List<TimedPath> found = new ArrayList<>();
        for (int sender = 0; sender < instance.network().terminals(); sender++) {
            catalogue.addFrom(sender, table, found);
            if (found.size() > TUNING.lists().maxPaths() || effort.exhausted()) {
                return Optional.empty();
            }
        }
        return Optional.of(found);
    }

    private void addFrom(int sender, PathTable table, List<TimedPath> found) {
        Arrays.fill(uses, 0);
        int[] fewestHops = new int[network.terminals()];
        int[] walk = new int[network.nodes()];
        for (int round = 0, known = -1; round < TUNING.lists().pathsPerPair() && found.size() > known; round++) {
            known = found.size();
            search(sender);
            for (int receiver = 0; receiver < network.terminals(); receiver++) {
                if (receiver == sender || Double.isInfinite(costs[receiver])) {
                    continue;
                }
                fewestHops[receiver] = round == 0 ? hops[receiver] : Math.min(fewestHops[receiver], hops[receiver]);
                int count = 0;
                for (int node = receiver; node != sender; node = network.from(channels[node])) {
                    walk[count++] = channels[node];
                    uses[channels[node]] |= 1 << round;
                }
                TimedPath path = count <= fewestHops[receiver] + TUNING.lists().extraHops()
                        ? table.of(walk, 0, count, true)
                        : null;
                if (path != null && path.id == found.size()) {
                    found.add(path);
                }
                effort.spend(100);
            }
        }
    }

    private void search(int sender) {
        Arrays.fill(costs, Double.POSITIVE_INFINITY);
        costs[sender] = 0;
        hops[sender] = 0;
        open.offer(sender, 0);
        double unit = instance.timing().slowness(network.firstOut(sender) % network.channels());
        while (!open.isEmpty()) {
            int node = open.pop();
            int end = node == sender || bypasses || !network.isTerminal(node) ? network.firstOut(node + 1) : 0;
            for (int channel = network.firstOut(node); channel < end; channel++) {
                int next = network.to(channel);
                double cost = costs[node]
                        + instance.timing().slowness(channel) / unit
                        + AVOIDANCE * Integer.bitCount(uses[channel]);
                if (cost < costs[next] && instance.rule().mayFollow(channel, hops[node], sender)) {
                    costs[next] = cost;
                    channels[next] = channel;
                    hops[next] = hops[node] + 1;
                    open.offer(next, cost);
                }
                effort.spend(15);
            }
        }
    }
}
