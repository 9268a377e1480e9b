package dev.lockstep.simulate.traffic;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.simulate.engine.LinkLatencies;
import dev.lockstep.simulate.engine.VcRequest;
import java.util.SplittableRandom;

/** An oblivious routing function. A path is the shorter the less the latencies of its links add up to. It is immutable, so the runs of a sweep share it. */
public interface RoutingFunction {
    /** The routing functions that users can name. */
    enum RoutingAlgorithm {
        DIMENSION_ORDER,
        UP_DOWN,
        /** Any shortest path on any virtual channel, which can deadlock. */
        MINIMAL,
        /** One fixed shortest path, as in BookSim's anynet, which can deadlock too. */
        LEAST_LATENCY;

        /** A rule that cannot deadlock. Where links differ in latency, that is BookSim's if its paths allow it. */
        public static RoutingAlgorithm defaultFor(Network network, LinkLatencies links) {
            if (network.grid().isPresent()) {
                return DIMENSION_ORDER;
            }
            return links.differ() && new LeastLatencyRouting(network, links, 1).isDeadlockFree()
                    ? LEAST_LATENCY
                    : UP_DOWN;
        }

        /** Refuses a network or a number of virtual channels on which this rule cannot work. */
        public RoutingFunction on(Network network, LinkLatencies links, int vcs) {
            return switch (this) {
                case DIMENSION_ORDER ->
                    new DimensionOrderRouting(
                            network,
                            links,
                            network.grid()
                                    .orElseThrow(() -> new InputException(
                                            "dimension-order routing needs a mesh, torus," + " ring or hypercube, and "
                                                    + network + " is none: use --routing up-down")),
                            vcs);
                case UP_DOWN -> UpDownRouting.deadlockFree(network, links, vcs);
                case MINIMAL -> UpDownRouting.minimal(network, links, vcs);
                case LEAST_LATENCY -> new LeastLatencyRouting(network, links, vcs);
            };
        }
    }

    /** No path has more hops. */
    int maxHops();

    /** Writes the {@link VcRequest} of each hop between two terminals, and returns the number of hops. */
    int path(int source, int sink, SplittableRandom random, int[] requests);
}
