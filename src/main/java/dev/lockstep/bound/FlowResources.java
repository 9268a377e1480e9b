package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Bottleneck;
import dev.lockstep.bound.capacity.Bottleneck.Server;
import dev.lockstep.bound.capacity.ResourceModel;
import dev.lockstep.bound.capacity.Throughput;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Certificate;
import dev.lockstep.schedule.Effort;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The resources that get lengths, numbered from 0: the channels or half-duplex links, those ports of a terminal that are scarcer than its channels, and for trees the switches that are scarcer than their links.
 */
final class FlowResources {
    static final int NONE = -1;

    private final BoundContext context;
    private final Network network;
    private final ResourceModel resources;

    /** By channel, a server with its head and its tail. */
    private final IntFunction<Server> delays;

    private final List<Server> servers = new ArrayList<>();
    private final List<Integer> counts = new ArrayList<>();
    private final int[] ofChannel;
    private final Map<Traversal, int[]> ofTerminal = new EnumMap<>(Traversal.class);
    private final int[] ofSwitch;
    private final double[] widths;
    private final boolean keepInStep;

    private FlowResources(
            BoundContext context,
            ResourceModel resources,
            boolean withPorts,
            boolean withSwitches,
            IntFunction<Server> delays) {
        this.delays = delays;
        this.resources = resources;
        this.context = context;
        network = context.network();
        ofChannel = new int[network.channels()];
        for (int channel = 0; channel < ofChannel.length; channel++) {
            int opposite = context.halfDuplex() ? network.opposite(channel) : NONE;
            if (opposite == NONE) {
                ofChannel[channel] = add(resources.channel(channel), IntStream.of(channel), false);
            } else {
                ofChannel[channel] = opposite < channel
                        ? ofChannel[opposite]
                        : add(resources.link(channel, opposite), IntStream.of(channel, opposite), false);
            }
        }
        for (Traversal direction : Traversal.values()) {
            ofTerminal.put(
                    direction,
                    context.terminals()
                            .map(terminal -> withPorts ? addPorts(terminal, direction) : NONE)
                            .toArray());
        }
        ofSwitch = IntStream.range(0, network.nodes())
                .map(node -> withSwitches ? addSwitch(node) : NONE)
                .toArray();
        double fastest = servers.stream()
                .mapToDouble(server -> server.throughput().rate())
                .max()
                .orElseThrow();
        widths = IntStream.range(0, size())
                .mapToDouble(resource -> rate(resource) / fastest)
                .toArray();
        keepInStep = !context.collective().isSized()
                && servers.stream().map(Server::throughput).distinct().count() == 1;
    }

    /**
     * For private chunks, as a certificate's checker sees them: a resource's delays depend on nothing but itself, and
     * ports count only where terminals relay.
     */
    static FlowResources ofPaths(BoundContext context) {
        ResourceModel resources = context.resources().divisible();
        return new FlowResources(
                context,
                resources,
                context.storesAndForwards(),
                false,
                channel -> new Server(resources.channel(channel), resources.lead(), resources.minTail(channel), false));
    }

    /** For shared chunks and sums, with the delays from the nearest sender and to the nearest receiver. */
    static FlowResources ofTrees(BoundContext context, Effort effort) {
        return new FlowResources(context, context.resources(), true, true, context.everywhere(effort)::server);
    }

    private int addPorts(int terminal, Traversal direction) {
        if (context.model().allPorts()) {
            return NONE;
        }
        Throughput port = resources.port(terminal, direction);
        double channels = direction
                .channels(network, terminal)
                .mapToDouble(channel -> rate(ofChannel[channel]))
                .sum();
        return context.model().ports() * port.rate() < channels
                ? add(port, direction.channels(network, terminal), true)
                : NONE;
    }

    /** A switch that passes only so many transfers counts as so many ports. */
    private int addSwitch(int node) {
        int passages = context.passages(node);
        if (passages == 0 || network.inDegree(node) == 0) {
            return NONE;
        }
        int resource =
                add(resources.channel(network.inChannel(node, 0)), Traversal.BACKWARD.channels(network, node), true);
        counts.set(resource, passages);
        return resource;
    }

    private int add(Throughput throughput, IntStream channels, boolean port) {
        List<Server> parts = channels.mapToObj(delays).toList();
        servers.add(new Server(
                throughput,
                parts.stream().mapToLong(Server::head).min().orElseThrow(),
                parts.stream().mapToLong(Server::tail).min().orElseThrow(),
                port));
        counts.add(port ? context.model().ports() : 1);
        return servers.size() - 1;
    }

    int size() {
        return servers.size();
    }

    /** What a resource can pass, where the fastest channel or port has 1. */
    double width(int resource) {
        return widths[resource];
    }

    /** A length of 1 for every channel, and none for ports. */
    double[] uniformLengths() {
        return servers.stream().mapToDouble(server -> server.port() ? 0 : 1).toArray();
    }

    private double rate(int resource) {
        return servers.get(resource).throughput().rate() * counts.get(resource);
    }

    /** Whether all pass whole chunks at one pace, so that only a whole chunk more for each can raise a bound. */
    boolean keepInStep() {
        return keepInStep;
    }

    /** What a chunk takes by crossing a channel, if it is relayed at every terminal. */
    int[] takenBy(int channel) {
        return IntStream.of(
                        ofChannel[channel],
                        port(network.from(channel), Traversal.FORWARD),
                        port(network.to(channel), Traversal.BACKWARD))
                .filter(resource -> resource != NONE)
                .toArray();
    }

    int ofChannel(int channel) {
        return ofChannel[channel];
    }

    /** The resource that a transfer takes by entering a node, or {@link #NONE}. */
    int ofSwitch(int node) {
        return ofSwitch[node];
    }

    /** The resource of a terminal's sending ({@code FORWARD}) or receiving ports, or {@link #NONE}. */
    int port(int node, Traversal direction) {
        return network.isTerminal(node) ? Objects.requireNonNull(ofTerminal.get(direction))[node] : NONE;
    }

    /** Each resource, as many times as its whole length. */
    Bottleneck weighted(double[] lengths) {
        Bottleneck bottleneck = new Bottleneck();
        for (int resource = 0; resource < size(); resource++) {
            bottleneck.add(servers.get(resource), Math.round(lengths[resource]) * counts.get(resource));
        }
        return bottleneck;
    }

    /** Whole lengths by resource, as a certificate for the problem's own channels. */
    Certificate certificate(double[] lengths, long time) {
        Long[] byChannel = new Long[context.problem().network().channels()];
        context.channels()
                .forEach(channel -> context.inProblem(channel)
                        .forEach(lane -> byChannel[lane] = (long) lengths[ofChannel[channel]]));
        return new Certificate(
                List.of(byChannel),
                portLengths(lengths, Traversal.FORWARD),
                portLengths(lengths, Traversal.BACKWARD),
                time);
    }

    private List<Long> portLengths(double[] lengths, Traversal direction) {
        List<Long> byTerminal = context.terminals()
                .map(terminal -> port(terminal, direction))
                .mapToObj(resource -> resource == NONE ? 0L : (long) lengths[resource])
                .toList();
        return byTerminal.stream().anyMatch(length -> length > 0) ? byTerminal : List.of();
    }
}
