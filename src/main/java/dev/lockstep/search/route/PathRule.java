package dev.lockstep.search.route;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;

/** Which paths a route may take, as an automaton whose phase starts at 0 and may change with each channel. */
sealed interface PathRule permits PathRule.Free, PathRule.DimensionOrder, UpDownRule {
    int BARRED = -1;

    default int phases() {
        return 1;
    }

    /** The phase after a channel on the way to a receiver, or {@link #BARRED}. */
    int after(int phase, int channel, int receiver);

    /** The fewest hops still needed, or {@link Distances#UNREACHABLE}. */
    int hops(int node, int phase, int receiver);

    /** Every path. */
    record Free(Distances distances) implements PathRule {
        @Override
        public int after(int phase, int channel, int receiver) {
            return 0;
        }

        @Override
        public int hops(int node, int phase, int receiver) {
            return distances.between(node, receiver);
        }
    }

    /** The lowest dimension first. It is never combined with detours. */
    record DimensionOrder(Network network, Grid grid) implements PathRule {
        @Override
        public int after(int phase, int channel, int receiver) {
            int from = network.from(channel);
            int dimension = grid.nextDimension(from, receiver);
            return grid.coordinate(from, dimension) == grid.coordinate(network.to(channel), dimension) ? BARRED : 0;
        }

        @Override
        public int hops(int node, int phase, int receiver) {
            return network.distances().between(node, receiver);
        }
    }
}
