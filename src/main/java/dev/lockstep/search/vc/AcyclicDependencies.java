package dev.lockstep.search.vc;

import java.util.HashMap;
import java.util.Map;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedAcyclicGraph;
import org.jgrapht.graph.GraphCycleProhibitedException;

/** A graph of which buffer waits for which, that refuses any edge that would close a cycle. */
final class AcyclicDependencies {
    private final Graph<Integer, DefaultEdge> graph = new DirectedAcyclicGraph<>(DefaultEdge.class);

    /** Only the first offer of an edge reaches the graph, so the work follows a schedule's turns and not its transfers. */
    private final Map<Long, Boolean> verdicts = new HashMap<>();

    private final long buffers;

    AcyclicDependencies(int buffers) {
        this.buffers = buffers;
    }

    boolean offer(int held, int wanted) {
        return verdicts.computeIfAbsent(held * buffers + wanted, edge -> {
            try {
                return Graphs.addEdgeWithVertices(graph, held, wanted) != null;
            } catch (GraphCycleProhibitedException cycle) {
                return false;
            }
        });
    }
}
