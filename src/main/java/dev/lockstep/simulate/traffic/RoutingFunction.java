package dev.lockstep.simulate.traffic;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.simulate.engine.VcRequest;
import java.util.SplittableRandom;

/** An oblivious routing function. It is immutable, so the runs of a sweep share it. */
public interface RoutingFunction {
    /** The routing functions that users can name. */
    enum RoutingAlgorithm {
        DIMENSION_ORDER,
        UP_DOWN,
        /** Any shortest path on any virtual channel, which can deadlock. */
        MINIMAL;

        public static RoutingAlgorithm defaultFor(Network network) {
            return network.grid().isPresent() ? DIMENSION_ORDER : UP_DOWN;
        }

        /** Refuses a network or a number of virtual channels on which this rule cannot work. */
        public RoutingFunction on(Network network, int vcs) {
            return switch (this) {
                case DIMENSION_ORDER ->
                    new DimensionOrderRouting(
                            network,
                            network.grid()
                                    .orElseThrow(() -> new InputException(
                                            "dimension-order routing needs a mesh, torus," + " ring or hypercube, and "
                                                    + network + " is none: use --routing up-down")),
                            vcs);
                case UP_DOWN -> UpDownRouting.deadlockFree(network, vcs);
                case MINIMAL -> UpDownRouting.minimal(network, vcs);
            };
        }
    }

    /** No path has more hops. */
    int maxHops();

    /** Writes the {@link VcRequest} of each hop between two terminals, and returns the number of hops. */
    int path(int source, int sink, SplittableRandom random, int[] requests);
}
