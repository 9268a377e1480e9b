package dev.lockstep.report.page.layout;

import dev.lockstep.network.Network;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Chooses the natural layout of a network from its shape. */
final class LayoutSelector {
    private static final int LARGEST_CIRCLE_WITH_CHORDS = 64;

    private LayoutSelector() {}

    static NodePositions of(Network network) {
        if (network.grid().isPresent()) {
            return GridLayout.place(network.grid().get(), network.nodes());
        }
        if (network.spec().equals(Optional.of("petersen"))) {
            return NodePositions.of(IntStream.range(0, 10)
                    .mapToObj(node -> NodePositions.onCircle(node < 5 ? 2 : 1, node % 5, 5))
                    .toList());
        }
        UndirectedGraph skeleton = new UndirectedGraph(network, 0);
        if (network.terminals() == network.nodes()) {
            return direct(skeleton, ids(network), network.spec().isPresent());
        }
        return LayeredLayout.place(network, skeleton)
                .or(() -> aroundRouters(network, skeleton))
                .orElseGet(() -> StressLayout.place(skeleton));
    }

    /** A network whose nodes are all of one kind. */
    private static NodePositions direct(UndirectedGraph skeleton, int[] ids, boolean regular) {
        int nodes = skeleton.size();
        boolean ring =
                isRing(skeleton) && (regular || nodes <= LARGEST_CIRCLE_WITH_CHORDS || skeleton.links() == nodes);
        boolean dense = 4 * skeleton.links() > nodes * (nodes - 1);
        if (ring) {
            return NodePositions.circle(nodes);
        }
        return GridLayout.recognise(skeleton, ids)
                .orElseGet(() -> dense ? NodePositions.circle(nodes) : StressLayout.place(skeleton));
    }

    /** The numbers in the nodes' names, which outlast a failed node, or else their ranks. */
    private static int[] ids(Network network) {
        return network.names().stream().allMatch(name -> name.matches("0|[1-9][0-9]{0,5}"))
                ? network.names().stream().mapToInt(Integer::parseInt).toArray()
                : IntStream.range(0, network.nodes()).toArray();
    }

    /** Where each terminal hangs on one router: a grid of routers with terminals round each, or two circles. */
    private static Optional<NodePositions> aroundRouters(Network network, UndirectedGraph skeleton) {
        int terminals = network.terminals();
        if (!IntStream.range(0, terminals)
                .allMatch(node ->
                        skeleton.degree(node) == 1 && skeleton.neighbours(node).allMatch(next -> next >= terminals))) {
            return Optional.empty();
        }
        UndirectedGraph core = new UndirectedGraph(network, terminals);
        List<int[]> fans = core.nodes()
                .mapToObj(router -> skeleton.neighbours(terminals + router)
                        .filter(network::isTerminal)
                        .toArray())
                .toList();
        TerminalClusterLayout placer = new TerminalClusterLayout(terminals, fans);
        if (isRing(core)) {
            return Optional.of(placer.inCircles());
        }
        return GridLayout.recognise(core, core.nodes().toArray())
                .map(placer::around)
                .or(() -> network.spec().map(regular -> placer.inCircles()));
    }

    private static boolean isRing(UndirectedGraph skeleton) {
        return skeleton.nodes().allMatch(node -> skeleton.joins(node, (node + 1) % skeleton.size()));
    }
}
