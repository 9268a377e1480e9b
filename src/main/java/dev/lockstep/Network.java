package dev.lockstep;

import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.NetworkBuilder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jgrapht.Graph;

/**
 * A network that is built in memory. Each method changes this object and returns it.
 *
 * <p>A node is a terminal unless it is named as a switch, and terminals are ranked in the order in which they are first
 * named. Figures are known by their units, as in an edge list: {@code 50GB/s}, {@code 0.5us} or {@code 6cycles}.
 */
public final class Network {
    private record Channel(String from, String to, ChannelFigures figures) {}

    private final Set<String> nodes = new LinkedHashSet<>();
    private final Set<String> switches = new HashSet<>();
    private final List<Channel> channels = new ArrayList<>();

    /** Without nodes. */
    public Network() {}

    /**
     * A node for each vertex, named by its {@code toString}. An undirected edge is a link and a directed one a channel.
     * Weights are not used.
     */
    public static <V, E> Network of(Graph<V, E> graph) {
        return of(graph, edge -> List.of());
    }

    /** The same, with the figures of each edge. */
    public static <V, E> Network of(Graph<V, E> graph, Function<? super E, List<String>> figures) {
        if (graph.getType().isMixed()) {
            throw new InputException("the graph mixes directed and undirected edges: add them with link and channel");
        }
        Network network = new Network();
        for (V vertex : graph.vertexSet()) {
            if (network.nodes.contains(vertex.toString())) {
                throw new InputException("two vertices are named '" + vertex + "': give each a toString of its own");
            }
            network.nodes(vertex.toString());
        }
        for (E edge : graph.edgeSet()) {
            network.connect(
                    graph.getEdgeSource(edge).toString(),
                    graph.getEdgeTarget(edge).toString(),
                    figures.apply(edge),
                    graph.getType().isUndirected());
        }
        return network;
    }

    /** Adds nodes, to fix their ranks before any link names them. */
    public Network nodes(String... names) {
        for (String name : names) {
            if (name.isBlank()) {
                throw new InputException("a node's name is empty: give each node a name");
            }
            Limit.NODES.check("the network", nodes.size() + (nodes.contains(name) ? 0 : 1));
            nodes.add(name);
        }
        return this;
    }

    /** Makes nodes switches, which only forward. They may have been named before. */
    public Network switches(String... names) {
        nodes(names).switches.addAll(List.of(names));
        return this;
    }

    /** Adds a channel each way, with a bandwidth, a latency, both or neither. Adding it again makes a parallel link. */
    public Network link(String one, String other, String... figures) {
        return connect(one, other, List.of(figures), true);
    }

    /** Adds a channel in one direction. */
    public Network channel(String from, String to, String... figures) {
        return connect(from, to, List.of(figures), false);
    }

    dev.lockstep.network.Network build() {
        NetworkBuilder builder = new NetworkBuilder("the network");
        for (String name : nodes) {
            if (switches.contains(name)) {
                builder.addSwitch(name);
            } else {
                builder.addTerminal(name);
            }
        }
        channels.forEach(channel ->
                builder.addChannel(builder.handle(channel.from()), builder.handle(channel.to()), channel.figures()));
        return builder.build();
    }

    private Network connect(String from, String to, List<String> typed, boolean bothWays) {
        ChannelFigures figures = NetworkLoader.figures(from + (bothWays ? "-" : "->") + to, typed);
        Limit.CHANNELS.check("the network", channels.size() + (bothWays ? 2 : 1));
        nodes(from, to).channels.add(new Channel(from, to, figures));
        if (bothWays) {
            channels.add(new Channel(to, from, figures));
        }
        return this;
    }
}
