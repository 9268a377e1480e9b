package dev.lockstep.format.msccl;

import dev.lockstep.format.Json;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.BreadthFirstIterator;
import org.jspecify.annotations.Nullable;

/**
 * A network as msccl-tools sees it: terminals only. Terminals that switches join get a link, and a terminal's ports
 * or channels become a cap on all that it sends and on all that it receives. Limits inside the switches are lost.
 */
public final class TopologyWriter {
    private TopologyWriter() {}

    /** Writes a topology file. */
    public static void write(Network network, Writer out) throws IOException {
        out.write(Json.write(of(network, Model.DEFAULT)) + "\n");
    }

    /** The topology as maps and lists for {@link Json#write}. */
    public static Map<String, @Nullable Object> of(Network network, Model model) {
        int ranks = network.terminals();
        int[][] links = links(network);
        List<List<Object>> caps = new ArrayList<>();
        for (int rank : IntStream.range(0, ranks).toArray()) {
            List<Integer> sinks = IntStream.range(0, ranks)
                    .filter(sink -> links[sink][rank] > 0)
                    .boxed()
                    .toList();
            List<Integer> sources = IntStream.range(0, ranks)
                    .filter(source -> links[rank][source] > 0)
                    .boxed()
                    .toList();
            int out = Math.min(model.ports(), network.outDegree(rank));
            int in = Math.min(model.ports(), network.inDegree(rank));
            if (out < sinks.stream().mapToInt(sink -> links[sink][rank]).sum()) {
                caps.add(List.of(List.of(rank), sinks, out, "node_" + rank + "_out"));
            }
            if (in < IntStream.of(links[rank]).sum()) {
                caps.add(List.of(sources, List.of(rank), in, "node_" + rank + "_in"));
            }
        }
        Map<String, @Nullable Object> topology = new LinkedHashMap<>();
        topology.put("msccl_type", "topology");
        topology.put("name", network.label());
        topology.put("switches", caps);
        topology.put(
                "links",
                Arrays.stream(links)
                        .map(row -> IntStream.of(row).boxed().toList())
                        .toList());
        return topology;
    }

    /** Chunks a round, by sink and then source. */
    public static int[][] links(Network network) {
        int ranks = network.terminals();
        int[][] links = new int[ranks][ranks];
        int[] toSwitches = new int[ranks];
        int[] fromSwitches = new int[ranks];
        // A terminal is reached as ~rank, which has no way on, so a search passes through switches only.
        Graph<Integer, DefaultEdge> onward = new DefaultDirectedGraph<>(DefaultEdge.class);
        IntStream.range(-ranks, network.nodes()).forEach(onward::addVertex);
        for (int channel = 0; channel < network.channels(); channel++) {
            int from = network.from(channel);
            int to = network.to(channel);
            if (from < ranks && to < ranks) {
                links[to][from]++;
                continue;
            }
            onward.addEdge(from, to < ranks ? ~to : to);
            if (from < ranks) {
                toSwitches[from]++;
            } else if (to < ranks) {
                fromSwitches[to]++;
            }
        }
        for (int source : IntStream.range(0, ranks).toArray()) {
            new BreadthFirstIterator<>(onward, source).forEachRemaining(reached -> {
                if (reached < 0 && ~reached != source) {
                    links[~reached][source] += Math.min(toSwitches[source], fromSwitches[~reached]);
                }
            });
        }
        return links;
    }
}
