package dev.lockstep.workflow.faults;

import dev.lockstep.input.Limit;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Collective.Pair;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Problem;
import dev.lockstep.symmetry.Automorphisms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The automorphisms of a network that also keep its collective. Senders, receivers and the owners of blocks get
 * colours, and each listed pair or group becomes a coloured node on a path from its sender to its receiver. In a timed problem, connections with other figures get another number of parallel channels.
 */
final class ProblemAutomorphisms {
    private static final long EFFORT = 2_000 * Effort.MILLISECOND;
    private static final int SENDER = 1;
    private static final int RECEIVER = 2;
    private static final int OWNER = 4;
    private static final int MARKER = 8;

    /** A node between some terminals. Those with equal meanings have one colour. */
    private record Marker(List<Integer> from, List<Integer> to, Object meaning) {}

    private ProblemAutomorphisms() {}

    /** Generators, perhaps of a subgroup only. Entries past the network's nodes mean nothing. */
    static List<int[]> of(Problem problem) {
        Network network = problem.network();
        Collective collective = problem.collective();
        List<Marker> markers = markers(problem);
        int nodes = network.nodes() + markers.size();
        int[] copies = copies(problem);
        if (nodes > Limit.NODES.max()
                || Arrays.stream(copies).asLongStream().sum()
                                + markers.stream()
                                        .mapToLong(marker -> marker.from().size()
                                                + marker.to().size())
                                        .sum()
                        > Limit.CHANNELS.max()) {
            return List.of();
        }
        int[] colours = new int[nodes];
        collective.senders().forEach(node -> colours[node] |= SENDER);
        collective.receivers().forEach(node -> colours[node] |= RECEIVER);
        if (!collective.isCombined()) {
            collective.blocks().forEach(node -> colours[node] |= OWNER);
        }
        NetworkBuilder marked = NetworkBuilder.numbered(network.label(), network.terminals());
        IntStream.range(network.terminals(), nodes).forEach(node -> marked.addSwitch(Integer.toString(node)));
        for (int id = 0; id < copies.length; id++) {
            for (int copy = 0; copy < copies[id]; copy++) {
                marked.addChannel(network.from(id), network.to(id));
            }
        }
        int node = network.nodes();
        Map<Object, Integer> meanings = new HashMap<>();
        for (Marker marker : markers) {
            for (int sender : marker.from()) {
                marked.addChannel(sender, node);
            }
            for (int receiver : marker.to()) {
                marked.addChannel(node, receiver);
            }
            colours[node++] = MARKER + meanings.computeIfAbsent(marker.meaning(), unseen -> meanings.size());
        }
        return Automorphisms.of(marked.build(), colours, Effort.of(EFFORT)).generators();
    }

    /** By channel, how many stand for it: at lane 0, a number that tells the figures of all its lanes from others. */
    private static int[] copies(Problem problem) {
        Network network = problem.network();
        Map<List<ChannelFigures>, Integer> kinds = new HashMap<>();
        int[] copies = new int[network.channels()];
        for (int id = 0; id < copies.length; id += network.lanes(network.from(id), network.to(id))) {
            List<ChannelFigures> lanes = IntStream.range(id, id + network.lanes(network.from(id), network.to(id)))
                    .mapToObj(network::figures)
                    .toList();
            copies[id] =
                    problem.model().isTimed() ? kinds.computeIfAbsent(lanes, unseen -> kinds.size() + 1) : lanes.size();
        }
        return copies;
    }

    private static List<Marker> markers(Problem problem) {
        List<Marker> markers = new ArrayList<>();
        for (Part part : problem.collective().parts()) {
            Collective own = part.collective();
            for (Pair pair : own.kind() == Kind.SHIFT ? rankOrder(problem.network()) : own.pairs()) {
                markers.add(new Marker(
                        List.of(pair.sender()), List.of(pair.receiver()), List.of(pair.count(), pair.bytes())));
            }
            if (problem.collective().isCombined() && !own.kind().listsPairs()) {
                markers.add(new Marker(own.senders(), own.receivers(), part.firstChunk()));
                if (own.kind() == Kind.ALLREDUCE && !own.blocks().equals(own.receivers())) {
                    markers.add(new Marker(own.blocks(), List.of(), -1 - part.firstChunk()));
                }
            }
        }
        return markers;
    }

    /** After a failure a shift counts the ranks anew, so a symmetry must keep their whole cyclic order. */
    private static List<Pair> rankOrder(Network network) {
        return IntStream.range(0, network.terminals())
                .mapToObj(rank -> new Pair(rank, (rank + 1) % network.terminals(), 1))
                .toList();
    }
}
