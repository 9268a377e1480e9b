package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Bottleneck;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import java.util.Arrays;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.flow.EdmondsKarpMFImpl;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleDirectedWeightedGraph;

/**
 * Under TDM a transfer spends the whole schedule waiting for injection, in flight, being ejected or delivered. Ports force
 * the transfers into different slots at both ends, so the mean of each part is bounded. Ports that are busy from the
 * first slot to the last therefore leave no time for long flights.
 */
final class FlightTimeBound implements BoundArgument {
    private final BoundContext context;
    private final Collective collective;
    private final Network network;

    FlightTimeBound(BoundContext context) {
        this.context = context;
        collective = context.collective();
        network = context.network();
    }

    @Override
    public ModelSet models() {
        return new ModelSet(Set.of(Unit.STEP), Set.of(Switching.TDM), Set.of(Sync.BARRIER));
    }

    @Override
    public Stream<Bound> bounds(Effort effort) {
        if (collective.payload() == Payload.PRIVATE) {
            return Stream.of(privateChunks());
        }
        int terminals = network.terminals();
        boolean spanning = collective.senders().size() == terminals
                && collective.receivers().size() == terminals;
        return spanning && terminals <= Arborescences.MAX_VERTICES ? Stream.of(spanningTrees()) : Stream.empty();
    }

    private Bound privateChunks() {
        long[] sent = new long[network.terminals()];
        long[] received = new long[sent.length];
        long[] hops = {0};
        Distances distances = context.distances();
        collective.forEachPair((from, to, pieces) -> {
            sent[from] += pieces;
            received[to] += pieces;
            hops[0] += (long) pieces * distances.between(from, to);
        });
        long waits = context.terminals()
                .mapToLong(terminal -> totalWait(sent[terminal], context.ports(terminal, Traversal.FORWARD))
                        + totalWait(received[terminal], context.ports(terminal, Traversal.BACKWARD)))
                .sum();
        long transfers = Arrays.stream(sent).sum();
        return bound(transfers, waits, slots -> hops[0]);
    }

    /** A {@link TreeDemand} then has a known number of transfers. Only so many in a slot can be between neighbours. */
    private Bound spanningTrees() {
        long trees =
                collective.kind() == Kind.ALLREDUCE ? 2L * collective.blocks().size() : network.terminals();
        long transfers = trees * collective.chunks() * (network.terminals() - 1);
        double[][] distances = context.terminals()
                .mapToObj(from -> context.terminals()
                        .mapToDouble(to -> from == to
                                ? Double.POSITIVE_INFINITY
                                : context.distances().between(from, to))
                        .toArray())
                .toArray(double[][]::new);
        long hops = (long) TreeDemand.of(collective).get(0).leastCost(distances);
        long waits = Stream.of(Traversal.values())
                .mapToLong(direction -> totalWait(transfers, context.totalPorts(direction)))
                .sum();
        long neighbours = maxBetweenNeighbours();
        return bound(transfers, waits, slots -> Math.max(hops, 2 * transfers - neighbours * (slots - 1)));
    }

    /** The most transfers of one hop that can start in a slot, as a maximum flow from port to port. */
    private long maxBetweenNeighbours() {
        int terminals = network.terminals();
        int source = 2 * terminals;
        int sink = source + 1;
        Graph<Integer, DefaultWeightedEdge> graph = new SimpleDirectedWeightedGraph<>(DefaultWeightedEdge.class);
        for (int from = 0; from < terminals; from++) {
            Graphs.addEdgeWithVertices(graph, source, from, context.ports(from, Traversal.FORWARD));
            Graphs.addEdgeWithVertices(graph, terminals + from, sink, context.ports(from, Traversal.BACKWARD));
            for (int to = 0; to < terminals; to++) {
                if (network.lanes(from, to) > 0) {
                    Graphs.addEdgeWithVertices(graph, from, terminals + to, network.lanes(from, to));
                }
            }
        }
        return Math.round(new EdmondsKarpMFImpl<>(graph).getMaximumFlowValue(source, sink));
    }

    /** The hops are the least that a schedule of so many slots needs. */
    private Bound bound(long transfers, long waits, LongUnaryOperator hopsWithin) {
        long slots = Bottleneck.firstAbove(
                0, length -> length * transfers >= waits + hopsWithin.applyAsLong(length) + transfers);
        long hops = hopsWithin.applyAsLong(slots - 1);
        return new Bound(
                "ports",
                slots,
                "the ports keep " + Plural.count(transfers, "transfer") + " waiting for " + Plural.count(waits, "slot")
                        + " in all, before injection or after ejection; with "
                        + Plural.count(hops, "hop") + " and " + Plural.count(transfers, "ejection") + " that is "
                        + Wording.number(waits + hops + transfers)
                        + ", more than " + Wording.number(transfers) + " times "
                        + context.wording().time(slots - 1));
    }

    /** The summed slot numbers, from 0, of transfers that pass {@code width} at a time. */
    private static long totalWait(long transfers, long width) {
        long full = transfers == 0 ? 0 : transfers / width;
        return width * full * (full - 1) / 2 + full * (transfers - full * width);
    }
}
