package dev.lockstep.network;

import java.util.Random;
import org.jgrapht.Graph;
import org.jgrapht.GraphTests;
import org.jgrapht.generate.ComplementGraphGenerator;
import org.jgrapht.generate.RandomRegularGraphGenerator;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;
import org.jgrapht.util.SupplierUtil;

/**
 * Seeded random regular graphs, drawn until one is connected. Which graph a seed gives is up to JGraphT, so the network
 * claims no spec and a schedule file lists its channels.
 */
final class RandomRegular {
    private RandomRegular() {}

    static Network build(NetworkSpec spec) {
        int nodes = spec.size(0, 2);
        int degree = spec.size(1, 2);
        spec.require(degree < nodes, "a degree below the number of nodes");
        spec.require(nodes % 2 == 0 || degree % 2 == 0, "an even number of nodes or an even degree");
        NetworkBuilder builder = spec.start(nodes, 0, (double) nodes * degree);
        Random random = new Random(spec.sizeOr(2, 0, 1));
        Graph<Integer, DefaultEdge> graph = draw(nodes, degree, random);
        while (!GraphTests.isConnected(graph)) {
            graph = draw(nodes, degree, random);
        }
        for (DefaultEdge edge : graph.edgeSet()) {
            builder.addLink(graph.getEdgeSource(edge), graph.getEdgeTarget(edge));
        }
        return builder.build();
    }

    /** The generator rejects most of its attempts at a dense graph, so that is drawn as a sparse one's complement. */
    private static Graph<Integer, DefaultEdge> draw(int nodes, int degree, Random random) {
        Graph<Integer, DefaultEdge> graph =
                new SimpleGraph<>(SupplierUtil.createIntegerSupplier(), DefaultEdge::new, false);
        if (2 * degree >= nodes) {
            new ComplementGraphGenerator<>(draw(nodes, nodes - 1 - degree, random)).generateGraph(graph);
        } else {
            new RandomRegularGraphGenerator<Integer, DefaultEdge>(nodes, degree, random).generateGraph(graph);
        }
        return graph;
    }
}
