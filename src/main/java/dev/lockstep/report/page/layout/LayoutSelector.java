package dev.lockstep.report.page.layout;

import dev.lockstep.network.Network;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Chooses the natural layout of a network from its shape. */
final class LayoutSelector {
    private static final int MAX_NODES_ON_CHORDED_CIRCLE = 64;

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
        UndirectedGraph graph = new UndirectedGraph(network, 0);
        if (network.terminals() == network.nodes()) {
            return direct(graph, ids(network), network.spec().isPresent());
        }
        return LayeredLayout.place(network, graph)
                .or(() -> aroundRouters(network, graph))
                .orElseGet(() -> StressLayout.place(graph));
    }

    /** A network whose nodes are all of one kind. */
    private static NodePositions direct(UndirectedGraph graph, int[] ids, boolean regular) {
        int nodes = graph.size();
        boolean ring = isRing(graph) && (regular || nodes <= MAX_NODES_ON_CHORDED_CIRCLE || graph.links() == nodes);
        boolean dense = 4 * graph.links() > nodes * (nodes - 1);
        if (ring) {
            return NodePositions.circle(nodes);
        }
        return GridLayout.recognise(graph, ids)
                .orElseGet(() -> dense ? NodePositions.circle(nodes) : StressLayout.place(graph));
    }

    /** The numbers in the nodes' names, which outlast a failed node, or else their ranks. */
    private static int[] ids(Network network) {
        return network.names().stream().allMatch(name -> name.matches("0|[1-9][0-9]{0,5}"))
                ? network.names().stream().mapToInt(Integer::parseInt).toArray()
                : IntStream.range(0, network.nodes()).toArray();
    }

    /** Where each terminal is attached to one router: a grid of routers with terminals round each, or two circles. */
    private static Optional<NodePositions> aroundRouters(Network network, UndirectedGraph graph) {
        int terminals = network.terminals();
        if (!IntStream.range(0, terminals)
                .allMatch(node ->
                        graph.degree(node) == 1 && graph.neighbours(node).allMatch(next -> next >= terminals))) {
            return Optional.empty();
        }
        UndirectedGraph core = new UndirectedGraph(network, terminals);
        List<int[]> clusters = core.nodes()
                .mapToObj(router -> graph.neighbours(terminals + router)
                        .filter(network::isTerminal)
                        .toArray())
                .toList();
        TerminalClusterLayout placer = new TerminalClusterLayout(terminals, clusters);
        if (isRing(core)) {
            return Optional.of(placer.inCircles());
        }
        return GridLayout.recognise(core, core.nodes().toArray())
                .map(placer::around)
                .or(() -> network.spec().map(regular -> placer.inCircles()));
    }

    private static boolean isRing(UndirectedGraph graph) {
        return graph.nodes().allMatch(node -> graph.joins(node, (node + 1) % graph.size()));
    }
}
