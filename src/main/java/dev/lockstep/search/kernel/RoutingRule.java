package dev.lockstep.search.kernel;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Problem;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The paths that a transfer, or the journey of a relayed chunk, may take: those that keep an order, if there is one, and
 * are at most {@code slack} hops longer than the shortest such path. Every part of the search asks this one rule.
 *
 * @param dimensionOrder the grid whose lowest dimension comes first, or null; never combined with slack
 * @param upDown the up/down paths to keep to, or null
 * @param passesTerminals whether a transfer may pass a terminal, rather than end at the first that it meets
 */
public record RoutingRule(
        Network network,
        Distances distances,
        @Nullable Grid dimensionOrder,
        @Nullable UpDownPaths upDown,
        int slack,
        boolean passesTerminals) {
    /** The phase after a channel that may not be taken. */
    public static final int BARRED = -1;

    /** Every path that a problem's model allows. */
    public static RoutingRule of(Problem problem) {
        Network network = problem.network();
        Routing routing = problem.model().routing();
        return new RoutingRule(
                network,
                network.distances(),
                routing == Routing.DIMENSION_ORDER ? network.grid().orElseThrow() : null,
                null,
                routing == Routing.ANY ? network.nodes() : 0,
                Timing.of(problem).passesTerminals());
    }

    public RoutingRule withSlack(int hops) {
        return new RoutingRule(network, distances, dimensionOrder, upDown, hops, passesTerminals);
    }

    public RoutingRule toNextTerminal() {
        return new RoutingRule(network, distances, dimensionOrder, upDown, slack, false);
    }

    public RoutingRule inDimensionOrder(Grid grid) {
        return new RoutingRule(network, distances, grid, null, 0, passesTerminals);
    }

    public RoutingRule along(UpDownPaths paths) {
        return new RoutingRule(network, distances, null, paths, slack, passesTerminals);
    }

    /** Whether another rule differs at most in its slack and in passing terminals. */
    public boolean hasOrderOf(RoutingRule other) {
        return Objects.equals(dimensionOrder, other.dimensionOrder) && Objects.equals(upDown, other.upDown);
    }

    /** A path is followed by an automaton with so many phases, which starts in phase 0. */
    public int phases() {
        return upDown == null ? 1 : upDown.phases();
    }

    /** The phase after a channel on the way to a receiver, or {@link #BARRED}. */
    public int phaseAfter(int phase, int channel, int receiver) {
        if (upDown != null) {
            return upDown.phaseAfter(phase, channel);
        }
        if (dimensionOrder == null) {
            return 0;
        }
        int from = network.from(channel);
        return dimensionOrder.nextDimension(from, network.to(channel)) == dimensionOrder.nextDimension(from, receiver)
                ? 0
                : BARRED;
    }

    /** The fewest hops from a node, reached in some phase, to a receiver; or {@link Distances#UNREACHABLE}. */
    public int hops(int node, int phase, int receiver) {
        return upDown == null ? distances.between(node, receiver) : upDown.hops(node, phase, receiver);
    }

    /** Lists the channels that lead on from a node, reached in some phase, along a shortest allowed path, and counts them. */
    public int listNearer(int node, int phase, int receiver, int[] channels) {
        int left = hops(node, phase, receiver);
        int count = 0;
        for (int channel = network.firstOut(node), end = network.firstOut(node + 1); channel < end; channel++) {
            int next = phaseAfter(phase, channel, receiver);
            channels[count] = channel;
            count += next == BARRED ? 0 : (hops(network.to(channel), next, receiver) - left) >>> 31;
        }
        return count;
    }

    /** Whether a channel may be put in front of an allowed path of so many hops to a receiver. Up/down is not covered. */
    public boolean mayPrecede(int channel, int hops, int receiver) {
        return distances.between(network.from(channel), receiver) + slack > hops
                && (dimensionOrder == null || phaseAfter(0, channel, receiver) != BARRED);
    }

    /** Whether a channel may be added to an allowed path of so many hops from a sender. Up/down is not covered. */
    public boolean mayFollow(int channel, int hops, int sender) {
        int to = network.to(channel);
        boolean allowed = distances.between(sender, to) + slack > hops;
        if (dimensionOrder != null) {
            int taken = dimensionOrder.nextDimension(network.from(channel), to);
            for (int higher = taken + 1; higher < dimensionOrder.dimensions(); higher++) {
                allowed &= dimensionOrder.coordinate(sender, higher) == dimensionOrder.coordinate(to, higher);
            }
        }
        return allowed;
    }

    /** Whether a channel may be part of the journey of a private chunk that is relayed. Up/down is not covered. */
    public boolean keepsJourney(int channel, int origin) {
        return mayFollow(channel, distances.between(origin, network.from(channel)), origin);
    }

    /** Whether a transfer may go on through a node. */
    public boolean passes(int node) {
        return passesTerminals || !network.isTerminal(node);
    }
}
