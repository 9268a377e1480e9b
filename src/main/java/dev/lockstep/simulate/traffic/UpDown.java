package dev.lockstep.simulate.traffic;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.simulate.engine.Request;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Up/down routing: a path never leads up after it has led down, so worms cannot wait for each other in a cycle. A
 * channel that leads both ways gives half of its virtual channels to each. At each hop a packet draws one of the
 * channels that lie on a shortest such path. The tables cost O(terminals * channels).
 */
final class UpDown implements Routing {
    private static final int CLIMBING = 0;
    private static final int DESCENDING = 1;

    private final Network network;
    private final Slopes slopes;
    private final int vcs;

    /** By sink and state, which is twice the node plus the phase: the hops to go. */
    private final short[][] hopsTo;

    private final int longest;

    private UpDown(Network network, Slopes slopes, int vcs) {
        this.network = network;
        this.slopes = slopes;
        this.vcs = vcs;
        hopsTo = new short[network.terminals()][];
        int most = 0;
        for (int sink = 0; sink < hopsTo.length && most < Distances.UNREACHABLE; sink++) {
            hopsTo[sink] = searchBackFrom(sink);
            for (int source = 0; source < hopsTo.length; source++) {
                most = Math.max(most, hopsTo[sink][2 * source]);
            }
        }
        longest = most;
    }

    /** Takes the first slopes that join all terminals. Those from the centre always do. */
    static Routing deadlockFree(Network network, int vcs) {
        requireConnected(network);
        Stream<Slopes> switched = network.nodes() == network.terminals()
                ? Stream.of()
                : Stream.concat(Slopes.throughStages(network).stream(), Stream.of(Slopes.fromTerminals(network)));
        Optional<UpDown> bySwitches = switched.map(slopes -> new UpDown(network, slopes, vcs))
                .filter(routing -> routing.longest < Distances.UNREACHABLE)
                .findFirst();
        UpDown routing = bySwitches.orElseGet(() -> new UpDown(network, Slopes.fromCentre(network), vcs));
        if (vcs < 2 && routing.slopes.up().intersects(routing.slopes.down())) {
            throw new InputException("up/down routing on the one-way channels of " + network
                    + " can deadlock with one virtual channel: use --vcs 2 or more");
        }
        return routing;
    }

    static Routing minimal(Network network, int vcs) {
        requireConnected(network);
        return new UpDown(network, Slopes.flat(network), vcs);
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
    public int longest() {
        return longest;
    }

    @Override
    public int path(int source, int sink, SplittableRandom random, int[] requests) {
        short[] toGo = hopsTo[sink];
        int state = 2 * source + CLIMBING;
        int hops = toGo[state];
        for (int hop = 0; hop < hops; hop++) {
            int move = drawMove(state, toGo, random);
            int channel = move / 2;
            boolean split = slopes.up().get(channel) && slopes.down().get(channel);
            requests[hop] = Request.of(
                    channel,
                    split && move % 2 == DESCENDING ? vcs / 2 : 0,
                    split && move % 2 == CLIMBING ? vcs / 2 - 1 : vcs - 1);
            state = 2 * network.to(channel) + move % 2;
        }
        return hops;
    }

    /** A move is twice the channel plus the phase in which it is taken. */
    private int drawMove(int state, short[] toGo, SplittableRandom random) {
        int drawn = -1;
        int choices = 0;
        for (int channel = network.firstOut(state / 2); channel < network.firstOut(state / 2 + 1); channel++) {
            for (int phase = state % 2; phase <= DESCENDING; phase++) {
                if (toGo[2 * network.to(channel) + phase] == toGo[state] - 1
                        && leads(channel, phase)
                        && random.nextInt(++choices) == 0) {
                    drawn = 2 * channel + phase;
                }
            }
        }
        return drawn;
    }

    private boolean leads(int channel, int phase) {
        return (phase == CLIMBING ? slopes.up() : slopes.down()).get(channel);
    }

    private short[] searchBackFrom(int sink) {
        short[] toGo = new short[2 * network.nodes()];
        Arrays.fill(toGo, (short) Distances.UNREACHABLE);
        int[] queue = new int[toGo.length];
        int tail = 0;
        for (int phase = CLIMBING; phase <= DESCENDING; phase++) {
            toGo[2 * sink + phase] = 0;
            queue[tail++] = 2 * sink + phase;
        }
        for (int head = 0; head < tail; head++) {
            int state = queue[head];
            for (int i = 0; i < network.inDegree(state / 2); i++) {
                int channel = network.inChannel(state / 2, i);
                for (int phase = CLIMBING; phase <= state % 2 && leads(channel, state % 2); phase++) {
                    int before = 2 * network.from(channel) + phase;
                    if (toGo[before] == Distances.UNREACHABLE) {
                        toGo[before] = (short) (toGo[state] + 1);
                        queue[tail++] = before;
                    }
                }
            }
        }
        return toGo;
    }
}
