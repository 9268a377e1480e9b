package dev.lockstep.simulate.traffic;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.input.InputException;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.network.UpDownOrientation;
import dev.lockstep.simulate.engine.LinkLatencies;
import dev.lockstep.simulate.engine.VcRequest;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Up/down routing: a path never leads up after it has led down, so worms cannot wait for each other in a cycle. A
 * channel that leads both ways gives half of its virtual channels to each. At each hop a packet draws one of the
 * channels that lie on a shortest such path. The tables cost O(terminals * channels * log channels).
 */
final class UpDownRouting implements RoutingFunction {
    private static final int UP = 0;
    private static final int DOWN = 1;
    private static final int UNREACHABLE = Integer.MAX_VALUE;
    private static final int STATE_BITS = 24;

    private final Network network;
    private final UpDownOrientation orientation;
    private final int vcs;

    private final LinkLatencies links;

    /** By sink and state, which is twice the node plus the phase: the summed latency to go. */
    private final int[][] toGo;

    private final int maxHops;

    private UpDownRouting(Network network, LinkLatencies links, UpDownOrientation orientation, int vcs) {
        this.network = network;
        this.links = links;
        this.orientation = orientation;
        this.vcs = vcs;
        toGo = new int[network.terminals()][2 * network.nodes()];
        int max = 0;
        for (int sink = 0; sink < toGo.length && max < UNREACHABLE; sink++) {
            max = Math.max(max, searchTowards(sink));
        }
        maxHops = max;
    }

    /** Dijkstra's algorithm, backwards. Returns the most hops of a shortest path from any terminal, or that one has none. */
    private int searchTowards(int sink) {
        int[] latency = toGo[sink];
        int[] hops = new int[latency.length];
        Arrays.fill(latency, UNREACHABLE);
        MinHeap heap = new MinHeap(STATE_BITS);
        for (int phase = UP; phase <= DOWN; phase++) {
            latency[2 * sink + phase] = 0;
            heap.push(0, 2 * sink + phase);
        }
        while (!heap.isEmpty()) {
            long reached = heap.minKey();
            int state = heap.pop();
            for (int i = 0; reached == latency[state] && i < network.inDegree(state / 2); i++) {
                int channel = network.inChannel(state / 2, i);
                int total = latency[state] + links.of(channel);
                for (int phase = UP; phase <= state % 2 && orientation.leads(channel, state % 2); phase++) {
                    int before = 2 * network.from(channel) + phase;
                    if (total < latency[before]) {
                        latency[before] = total;
                        hops[before] = 0;
                        heap.push(total, before);
                    }
                    if (total == latency[before]) {
                        hops[before] = Math.max(hops[before], hops[state] + 1);
                    }
                }
            }
        }
        return IntStream.range(0, network.terminals())
                .map(source -> latency[2 * source] == UNREACHABLE ? UNREACHABLE : hops[2 * source])
                .max()
                .orElseThrow();
    }

    /** Takes the first orientation that joins all terminals. That from the centre always does. */
    static RoutingFunction deadlockFree(Network network, LinkLatencies links, int vcs) {
        requireConnected(network);
        Stream<UpDownOrientation> switched = network.nodes() == network.terminals()
                ? Stream.of()
                : Stream.concat(
                        UpDownOrientation.throughStages(network).stream(),
                        Stream.of(UpDownOrientation.fromTerminals(network)));
        Optional<UpDownRouting> bySwitches = switched.map(
                        orientation -> new UpDownRouting(network, links, orientation, vcs))
                .filter(routing -> routing.maxHops < UNREACHABLE)
                .findFirst();
        UpDownRouting routing = bySwitches.orElseGet(
                () -> new UpDownRouting(network, links, UpDownOrientation.fromCentre(network), vcs));
        if (vcs < 2 && routing.orientation.up().intersects(routing.orientation.down())) {
            throw new InputException("up/down routing on the one-way channels of " + network
                    + " can deadlock with one virtual channel: use --vcs 2 or more");
        }
        return routing;
    }

    static RoutingFunction minimal(Network network, LinkLatencies links, int vcs) {
        requireConnected(network);
        return new UpDownRouting(network, links, UpDownOrientation.flat(network), vcs);
    }

    static void requireConnected(Network network) {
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
        int state = 2 * source + UP;
        int hops = 0;
        while (state / 2 != sink) {
            int move = drawMove(state, toGo[sink], random);
            int channel = move / 2;
            boolean split = orientation.up().get(channel) && orientation.down().get(channel);
            requests[hops++] = VcRequest.of(
                    channel, split && move % 2 == DOWN ? vcs / 2 : 0, split && move % 2 == UP ? vcs / 2 - 1 : vcs - 1);
            state = 2 * network.to(channel) + move % 2;
        }
        return hops;
    }

    /** A move is twice the channel plus the phase in which it is taken. */
    private int drawMove(int state, int[] latency, SplittableRandom random) {
        int drawn = -1;
        int choices = 0;
        for (int channel = network.firstOut(state / 2); channel < network.firstOut(state / 2 + 1); channel++) {
            for (int phase = state % 2; phase <= DOWN; phase++) {
                if (latency[2 * network.to(channel) + phase] == latency[state] - links.of(channel)
                        && orientation.leads(channel, phase)
                        && random.nextInt(++choices) == 0) {
                    drawn = 2 * channel + phase;
                }
            }
        }
        return drawn;
    }
}
