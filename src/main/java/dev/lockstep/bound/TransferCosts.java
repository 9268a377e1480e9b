package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.network.Network;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * The length of the shortest transfer between each two terminals: that of its path and of the ports at its ends. It
 * ignores the routing rule, which can only shorten a transfer. The Floyd-Warshall algorithm: O(nodes^3).
 */
final class TransferCosts {
    private static final int EFFORT_PER_STEP = 3;
    private static final int EFFORT_PER_CHANNEL = 60;

    private final Network network;
    private final FlowResources resources;

    /** The nodes from this one on are those that a transfer may pass. */
    private final int firstPassable;

    /** By the two ends of a shortest path, its first channel. */
    private final int[][] firstChannel;

    TransferCosts(BoundContext context, FlowResources resources) {
        this.resources = resources;
        network = context.network();
        firstPassable = context.storesAndForwards() ? network.terminals() : 0;
        firstChannel = new int[network.nodes()][network.nodes()];
    }

    /** What it takes to work out the costs and to find trees or paths under them. */
    static long effort(BoundContext context) {
        long nodes = context.network().nodes();
        long terminals = context.network().terminals();
        long passable = context.storesAndForwards() ? nodes - terminals : nodes;
        return EFFORT_PER_STEP
                        * (nodes * nodes * (passable + 2)
                                + terminals
                                        * terminals
                                        * terminals
                                        * context.collective().terms().size())
                + (long) EFFORT_PER_CHANNEL * context.network().channels();
    }

    /** By sender and receiver; infinite where no transfer is possible. */
    double[][] under(double[] lengths) {
        double[][] paths = shortestPaths(lengths);
        double[][] costs = new double[network.terminals()][network.terminals()];
        for (int from = 0; from < costs.length; from++) {
            for (int to = 0; to < costs.length; to++) {
                costs[from][to] = from == to
                        ? Double.POSITIVE_INFINITY
                        : paths[from][to]
                                + length(resources.port(from, Traversal.FORWARD), lengths)
                                + length(resources.port(to, Traversal.BACKWARD), lengths);
            }
        }
        return costs;
    }

    /** Visits the resources of the transfer that was shortest under the latest lengths. */
    void forEachResource(int from, int to, IntConsumer visitor) {
        for (int node = from; node != to; node = network.to(firstChannel[node][to])) {
            visitor.accept(resources.ofChannel(firstChannel[node][to]));
            int passed = resources.ofSwitch(network.to(firstChannel[node][to]));
            if (passed != FlowResources.NONE) {
                visitor.accept(passed);
            }
        }
        for (int port : new int[] {resources.port(from, Traversal.FORWARD), resources.port(to, Traversal.BACKWARD)}) {
            if (port != FlowResources.NONE) {
                visitor.accept(port);
            }
        }
    }

    private double[][] shortestPaths(double[] lengths) {
        double[][] paths = new double[network.nodes()][network.nodes()];
        for (int node = 0; node < paths.length; node++) {
            Arrays.fill(paths[node], Double.POSITIVE_INFINITY);
            paths[node][node] = 0;
        }
        for (int channel = 0; channel < network.channels(); channel++) {
            double length =
                    lengths[resources.ofChannel(channel)] + length(resources.ofSwitch(network.to(channel)), lengths);
            if (length < paths[network.from(channel)][network.to(channel)]) {
                paths[network.from(channel)][network.to(channel)] = length;
                firstChannel[network.from(channel)][network.to(channel)] = channel;
            }
        }
        for (int via = firstPassable; via < paths.length; via++) {
            relax(paths, firstChannel, via);
        }
        return paths;
    }

    /** Lets all paths pass one more node. A path that gets shorter takes the first step of the path to that node. */
    static void relax(double[][] paths, int[][] firstSteps, int via) {
        for (int from = 0; from < paths.length; from++) {
            for (int to = 0; paths[from][via] < Double.POSITIVE_INFINITY && to < paths.length; to++) {
                if (paths[from][via] + paths[via][to] < paths[from][to]) {
                    paths[from][to] = paths[from][via] + paths[via][to];
                    firstSteps[from][to] = firstSteps[from][via];
                }
            }
        }
    }

    private static double length(int resource, double[] lengths) {
        return resource == FlowResources.NONE ? 0 : lengths[resource];
    }
}
