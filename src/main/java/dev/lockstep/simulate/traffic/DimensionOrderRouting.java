package dev.lockstep.simulate.traffic;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.simulate.engine.LinkLatencies;
import dev.lockstep.simulate.engine.VcRequest;
import java.util.SplittableRandom;

/**
 * Lowest dimension first and the shorter way round, with ties broken at random. Round a ring, a packet keeps to the
 * upper half of the virtual channels if it starts at a higher coordinate than it ends, and otherwise to the lower half.
 * In each direction one half thus never takes the wrap link and the other always does, so neither closes a cycle.
 */
final class DimensionOrderRouting implements RoutingFunction {
    private final Network network;
    private final Grid grid;
    private final FastestLanes lanes;
    private final int vcs;
    private final int maxHops;

    /** By dimension and direction (up, then down), and by node: lane 0 of the channels that leave it. */
    private final int[][] channels;

    DimensionOrderRouting(Network network, LinkLatencies links, Grid grid, int vcs) {
        lanes = new FastestLanes(network, links);
        this.network = network;
        this.grid = grid;
        this.vcs = vcs;
        channels = new int[2 * grid.dimensions()][network.nodes()];
        int diameter = 0;
        for (int dimension = 0; dimension < grid.dimensions(); dimension++) {
            if (grid.wraps(dimension) && vcs < 2) {
                throw new InputException("dimension-order routing on " + network + " can deadlock round the wrap"
                        + " links with one virtual channel: use --vcs 2 or more");
            }
            diameter += grid.wraps(dimension) ? grid.size(dimension) / 2 : grid.size(dimension) - 1;
            for (int node = 0; node < network.nodes(); node++) {
                channels[2 * dimension][node] = network.channel(node, grid.neighbour(node, dimension, 1));
                channels[2 * dimension + 1][node] = network.channel(node, grid.neighbour(node, dimension, -1));
            }
        }
        maxHops = diameter;
    }

    @Override
    public int maxHops() {
        return maxHops;
    }

    @Override
    public int path(int source, int sink, SplittableRandom random, int[] requests) {
        int hops = 0;
        int node = source;
        for (int dimension = 0; node != sink; dimension++) {
            int ahead = grid.coordinate(sink, dimension) - grid.coordinate(source, dimension);
            int firstVc = 0;
            int lastVc = vcs - 1;
            if (grid.wraps(dimension)) {
                firstVc = ahead < 0 ? vcs / 2 : 0;
                lastVc = ahead < 0 ? vcs - 1 : vcs / 2 - 1;
                int excess = 2 * Math.abs(ahead) - grid.size(dimension);
                if (excess > 0 || (excess == 0 && random.nextBoolean())) {
                    ahead -= Integer.signum(ahead) * grid.size(dimension);
                }
            }
            int[] onward = channels[2 * dimension + (ahead < 0 ? 1 : 0)];
            for (int end = hops + Math.abs(ahead); hops < end; hops++) {
                requests[hops] = VcRequest.of(lanes.draw(onward[node], random), firstVc, lastVc);
                node = network.to(onward[node]);
            }
        }
        return hops;
    }
}
