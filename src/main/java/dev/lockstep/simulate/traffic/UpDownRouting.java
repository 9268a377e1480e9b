package dev.lockstep.simulate.traffic;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.network.UpDownOrientation;
import dev.lockstep.simulate.engine.VcRequest;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Up/down routing: a path never leads up after it has led down, so worms cannot wait for each other in a cycle. A
 * channel that leads both ways gives half of its virtual channels to each. At each hop a packet draws one of the
 * channels that lie on a shortest such path. The tables cost O(terminals * channels).
 */
final class UpDownRouting implements RoutingFunction {
    private static final int UP = 0;
    private static final int DOWN = 1;

    private final Network network;
    private final UpDownOrientation orientation;
    private final int vcs;

    /** By sink and state, which is twice the node plus the phase: the hops to go. */
    private final short[][] hopsTo;

    private final int maxHops;

    private UpDownRouting(Network network, UpDownOrientation orientation, int vcs) {
        this.network = network;
        this.orientation = orientation;
        this.vcs = vcs;
        hopsTo = new short[network.terminals()][];
        int max = 0;
        for (int sink = 0; sink < hopsTo.length && max < Distances.UNREACHABLE; sink++) {
            hopsTo[sink] = orientation.hopsTo(network, sink, 2);
            for (int source = 0; source < hopsTo.length; source++) {
                max = Math.max(max, hopsTo[sink][2 * source]);
            }
        }
        maxHops = max;
    }

    /** Takes the first orientation that joins all terminals. That from the centre always does. */
    static RoutingFunction deadlockFree(Network network, int vcs) {
        requireConnected(network);
        Stream<UpDownOrientation> switched = network.nodes() == network.terminals()
                ? Stream.of()
                : Stream.concat(
                        UpDownOrientation.throughStages(network).stream(),
                        Stream.of(UpDownOrientation.fromTerminals(network)));
        Optional<UpDownRouting> bySwitches = switched.map(orientation -> new UpDownRouting(network, orientation, vcs))
                .filter(routing -> routing.maxHops < Distances.UNREACHABLE)
                .findFirst();
        UpDownRouting routing =
                bySwitches.orElseGet(() -> new UpDownRouting(network, UpDownOrientation.fromCentre(network), vcs));
        if (vcs < 2 && routing.orientation.up().intersects(routing.orientation.down())) {
            throw new InputException("up/down routing on the one-way channels of " + network
                    + " can deadlock with one virtual channel: use --vcs 2 or more");
        }
        return routing;
    }

    static RoutingFunction minimal(Network network, int vcs) {
        requireConnected(network);
        return new UpDownRouting(network, UpDownOrientation.flat(network), vcs);
    }

    private static void requireConnected(Network network) {
        Distances distances = network.distances();
        for (int other = 1; other < network.terminals(); other++) {
            if (!distances.reaches(0, other) || !distances.reaches(other, 0)) {
                int from = distances.reaches(0, other) ? other : 0;
                throw new InputException("no path leads from '" + network.name(from) + "' to '"
                        + network.name(other - from) + "' in " + network + ": traffic needs one between all terminals");
            }
        }
    }

    @Override
    public int maxHops() {
        return maxHops;
    }

    @Override
    public int path(int source, int sink, SplittableRandom random, int[] requests) {
        short[] toGo = hopsTo[sink];
        int state = 2 * source + UP;
        int hops = toGo[state];
        for (int hop = 0; hop < hops; hop++) {
            int move = drawMove(state, toGo, random);
            int channel = move / 2;
            boolean split = orientation.up().get(channel) && orientation.down().get(channel);
            requests[hop] = VcRequest.of(
                    channel, split && move % 2 == DOWN ? vcs / 2 : 0, split && move % 2 == UP ? vcs / 2 - 1 : vcs - 1);
            state = 2 * network.to(channel) + move % 2;
        }
        return hops;
    }

    /** A move is twice the channel plus the phase in which it is taken. */
    private int drawMove(int state, short[] toGo, SplittableRandom random) {
        int drawn = -1;
        int choices = 0;
        for (int channel = network.firstOut(state / 2); channel < network.firstOut(state / 2 + 1); channel++) {
            for (int phase = state % 2; phase <= DOWN; phase++) {
                if (toGo[2 * network.to(channel) + phase] == toGo[state] - 1
                        && orientation.leads(channel, phase)
                        && random.nextInt(++choices) == 0) {
                    drawn = 2 * channel + phase;
                }
            }
        }
        return drawn;
    }
}
