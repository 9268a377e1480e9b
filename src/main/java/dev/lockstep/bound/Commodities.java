package dev.lockstep.bound;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Problem;
import java.util.stream.IntStream;

/**
 * The private chunks as flows into sinks, with the channels that the routing rule lets each take. When reversed, the
 * senders are the sinks of the reversed network, which makes a scatter one flow instead of one for each receiver.
 */
final class Commodities {
    private final Network original;
    private final Network network;
    private final Routing routing;
    private final Distances distances;
    private final boolean reversed;
    /** By sink, the chunks from each terminal; empty for a terminal that is no sink. */
    private final int[][] supply;

    Commodities(BoundContext context, boolean reversed) {
        Problem problem = context.problem();
        distances = context.distances();
        this.reversed = reversed;
        original = context.network();
        network = reversed ? original.reversed() : original;
        routing = problem.model().routing();
        supply = new int[network.terminals()][0];
        problem.collective().forEachPair((sender, receiver, pieces) -> {
            int sink = reversed ? sender : receiver;
            if (supply[sink].length == 0) {
                supply[sink] = new int[network.terminals()];
            }
            supply[sink][reversed ? receiver : sender] = pieces;
        });
    }

    Network network() {
        return network;
    }

    int[] sinks() {
        return IntStream.range(0, supply.length)
                .filter(sink -> supply[sink].length > 0)
                .toArray();
    }

    int supply(int node, int sink) {
        return network.isTerminal(node) ? supply[sink][node] : 0;
    }

    /** The id that a channel of {@link #network()} has in {@link BoundContext#network}. */
    int originalChannel(int channel) {
        return reversed
                ? original.channel(network.to(channel), network.from(channel)) + network.lane(channel)
                : channel;
    }

    int hops(int node, int sink) {

        return reversed ? distances.between(sink, node) : distances.between(node, sink);
    }

    /** Whether a chunk on its way to a sink may take a channel. */
    boolean allows(int channel, int sink) {
        int from = network.from(channel);
        int to = network.to(channel);
        return switch (routing) {
            case ANY -> true;
            case MINIMAL -> hops(to, sink) < hops(from, sink);
            case DIMENSION_ORDER -> hops(to, sink) < hops(from, sink) && inOrder(from, to, sink);
        };
    }

    private boolean inOrder(int from, int to, int sink) {
        Grid grid = network.grid().orElseThrow();
        return grid.nextDimension(from, to) == grid.nextDimension(from, sink);
    }
}
