package dev.lockstep.search.place;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The loads of the channels if all traffic spreads over its shortest paths, at each node in proportion to the channels'
 * capacities. It costs the nodes and channels that the traffic touches. Any thread may ask.
 */
public final class CongestionEstimate {
    /** The loads are summed up in a norm of this power, which is near their maximum but also falls with the others. */
    private static final int POWER = 4;

    private final Network network;
    private final Distances distances;
    private final RankTraffic traffic;
    private final double[] capacities;

    public CongestionEstimate(Problem problem, RankTraffic traffic) {
        this.traffic = traffic;
        network = problem.network();
        distances = network.distances();
        capacities = new double[network.channels()];
        Arrays.setAll(
                capacities,
                channel -> problem.collective().isSized()
                        ? (double) network.figures(channel).bandwidth()
                        : 1);
    }

    /** Lower is better. It is infinite if some rank cannot reach another, or the effort runs out. */
    public double of(int[] terminals, Effort effort) {
        double[] loads = new double[capacities.length];
        double[] flows = new double[network.nodes()];
        MinHeap farthest = new MinHeap(Integer.SIZE);
        for (int rank = 0; rank < traffic.ranks(); rank++) {
            int target = terminals[rank];
            for (int i = 0; i < traffic.senders[rank].length; i++) {
                int source = terminals[traffic.senders[rank][i]];
                if (!distances.reaches(source, target) || effort.exhausted()) {
                    return Double.POSITIVE_INFINITY;
                }
                flows[source] = traffic.inflows[rank][i];
                farthest.push(network.nodes() - distances.between(source, target), source);
            }
            while (!farthest.isEmpty()) {
                int node = farthest.pop();
                double share = flows[node] / capacityTowards(node, target);
                flows[node] = 0;
                for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
                    int next = network.to(channel);
                    if (leadsNearer(channel, target)) {
                        loads[channel] += share;
                        if (flows[next] == 0) {
                            farthest.push(network.nodes() - distances.between(next, target), next);
                        }
                        flows[next] += share * capacities[channel];
                    }
                }
                effort.spend(30 + 10L * network.outDegree(node));
            }
        }
        return Math.pow(Arrays.stream(loads).map(load -> Math.pow(load, POWER)).sum(), 1.0 / POWER);
    }

    /** By source: the summed load that a unit of traffic to a terminal adds; infinite where there is no path. */
    float[] costsTo(int target) {
        double[] costs = new double[network.nodes()];
        IntStream.range(0, costs.length)
                .boxed()
                .sorted(Comparator.comparingInt(node -> distances.between(node, target)))
                .skip(1)
                .forEach(node -> {
                    double sum = 0;
                    for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
                        sum += leadsNearer(channel, target) ? 1 + capacities[channel] * costs[network.to(channel)] : 0;
                    }
                    costs[node] = distances.reaches(node, target)
                            ? sum / capacityTowards(node, target)
                            : Double.POSITIVE_INFINITY;
                });
        float[] ofTerminals = new float[network.terminals()];
        for (int source = 0; source < ofTerminals.length; source++) {
            ofTerminals[source] = (float) costs[source];
        }
        return ofTerminals;
    }

    private double capacityTowards(int node, int target) {
        double capacity = 0;
        for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
            capacity += leadsNearer(channel, target) ? capacities[channel] : 0;
        }
        return capacity;
    }

    private boolean leadsNearer(int channel, int target) {
        return distances.between(network.to(channel), target) < distances.between(network.from(channel), target);
    }
}
