package dev.lockstep.workflow.faults;

import dev.lockstep.input.Limit;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Collective.Pair;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Problem;
import dev.lockstep.symmetry.Automorphisms;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The automorphisms of a network that also keep its collective. Senders, receivers and the owners of blocks get
 * colours, and each listed pair becomes a coloured node on a path from its sender to its receiver.
 */
final class ProblemAutomorphisms {
    private static final long EFFORT = 2_000 * Effort.MILLISECOND;
    private static final int SENDER = 1;
    private static final int RECEIVER = 2;
    private static final int OWNER = 4;
    private static final int PAIR = 8;

    private ProblemAutomorphisms() {}

    /** Generators, perhaps of a subgroup only. Entries past the network's nodes mean nothing. */
    static List<int[]> of(Problem problem) {
        Network network = problem.network();
        Collective collective = problem.collective();
        List<Pair> pairs = collective.kind() == Kind.SHIFT ? rankOrder(network) : collective.pairs();
        int nodes = network.nodes() + pairs.size();
        if (nodes > Limit.NODES.max() || network.channels() + 2 * pairs.size() > Limit.CHANNELS.max()) {
            return List.of();
        }
        int[] colours = new int[nodes];
        collective.senders().forEach(node -> colours[node] |= SENDER);
        collective.receivers().forEach(node -> colours[node] |= RECEIVER);
        collective.blocks().forEach(node -> colours[node] |= OWNER);
        NetworkBuilder marked = NetworkBuilder.numbered(network.label(), network.terminals());
        IntStream.range(network.terminals(), nodes).forEach(node -> marked.addSwitch(Integer.toString(node)));
        IntStream.range(0, network.channels()).forEach(id -> marked.addChannel(network.from(id), network.to(id)));
        int marker = network.nodes();
        for (Pair pair : pairs) {
            marked.addChannel(pair.sender(), marker);
            marked.addChannel(marker, pair.receiver());
            colours[marker++] = PAIR + pair.count();
        }
        return Automorphisms.of(marked.build(), colours, Effort.of(EFFORT)).generators();
    }

    /** After a failure a shift counts the ranks anew, so a symmetry must keep their whole cyclic order. */
    private static List<Pair> rankOrder(Network network) {
        return IntStream.range(0, network.terminals())
                .mapToObj(rank -> new Pair(rank, (rank + 1) % network.terminals(), 1))
                .toList();
    }
}
