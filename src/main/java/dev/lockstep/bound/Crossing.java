package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Bottleneck;
import dev.lockstep.bound.capacity.Bottleneck.Server;
import dev.lockstep.bound.capacity.BottleneckQueue;
import dev.lockstep.bound.capacity.CriticalSet;
import dev.lockstep.bound.capacity.DelaySearch;
import dev.lockstep.bound.capacity.ResourceModel;
import dev.lockstep.bound.capacity.Throughput;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * The chunks from some senders for some receivers, each of which must cross one of some channels. It works out the
 * heads and tails of the chunks and of the channels, with up to four runs of Dijkstra's algorithm.
 */
final class Crossing {
    private static final int EFFORT_PER_TERMINAL = 60;
    private static final int EFFORT_PER_CHANNEL = 200;

    private final BoundContext context;
    private final Network network;
    private final ResourceModel resources;
    private final int[] channels;
    private final IntPredicate origins;
    private final IntPredicate targets;
    private final Effort effort;
    private final DelaySearch fromSenders;
    private final DelaySearch toReceivers;

    Crossing(BoundContext context, int[] channels, IntPredicate origins, IntPredicate targets, Effort effort) {
        this.context = context;
        this.channels = channels;
        this.origins = origins;
        this.targets = targets;
        this.effort = effort;
        network = context.network();
        resources = context.resources();
        fromSenders = context.heads(Traversal.FORWARD, effort);
        toReceivers = context.tails(Traversal.BACKWARD, effort);
        context.senders().filter(origins).forEach(sender -> fromSenders.startAt(sender, 0));
        context.receivers().filter(targets).forEach(receiver -> toReceivers.startAt(receiver, 0));
        effort.spend((long) EFFORT_PER_TERMINAL * network.terminals() + (long) EFFORT_PER_CHANNEL * channels.length);
    }

    /** What must leave a set of nodes, over the channels that leave it. */
    static Crossing leaving(BoundContext context, BitSet inside, Effort effort) {
        Network network = context.network();
        int[] channels = context.channels()
                .filter(channel -> inside.get(network.from(channel)) && !inside.get(network.to(channel)))
                .toArray();
        return new Crossing(context, channels, inside::get, node -> !inside.get(node), effort);
    }

    int[] channels() {
        return channels;
    }

    /** Adds the chunks to a queue, and returns that. */
    BottleneckQueue enqueue(BottleneckQueue queue) {
        DelaySearch heads = context.heads(Traversal.BACKWARD, effort);
        DelaySearch tails = context.tails(Traversal.FORWARD, effort);
        for (int channel : channels) {
            heads.startAt(network.from(channel), resources.lead());
            tails.startAt(network.to(channel), resources.trail(channel));
        }
        context.traffic().enqueue(origins, targets, heads::to, tails::to, queue);
        return queue;
    }

    Server server(int channel, Throughput throughput) {
        return new Server(
                throughput,
                resources.lead() + fromSenders.to(network.from(channel)),
                Math.max(resources.minTail(channel), resources.trail(channel) + toReceivers.to(network.to(channel))),
                false);
    }

    Server server(int channel) {
        return server(channel, resources.channel(channel));
    }

    /** A channel, and under half duplex its opposite with it, which belongs to a crossing of its own. */
    Server shared(int channel, Crossing oncoming) {
        int opposite = context.halfDuplex() ? network.opposite(channel) : -1;
        if (opposite < 0) {
            return server(channel);
        }
        Server one = server(channel);
        Server other = oncoming.server(opposite);
        return new Server(
                resources.link(channel, opposite),
                Math.min(one.head(), other.head()),
                Math.min(one.tail(), other.tail()),
                false);
    }

    /** The channels, with a half-duplex link counted once. They must include the opposite of each. */
    Bottleneck sharedChannels() {
        Bottleneck bottleneck = new Bottleneck();
        Arrays.stream(channels)
                .filter(channel -> context.resourceOf(channel) == channel)
                .forEach(channel -> bottleneck.add(shared(channel, this), 1));
        return bottleneck;
    }

    /**
     * Some of the channels as a bottleneck, seen from their senders ({@code FORWARD}) or their receivers. If a transfer
     * that crosses starts or ends at the terminal there, its ports stand in for its channels where they are scarcer.
     */
    Bottleneck bottleneck(int[] some, Traversal direction, boolean transfersEndThere) {
        Map<Integer, List<Server>> byNode = new LinkedHashMap<>();
        for (int channel : some) {
            int node = direction.start(network, channel);
            boolean first = transfersEndThere && direction == Traversal.FORWARD && network.isTerminal(node);
            byNode.computeIfAbsent(node, unused -> new ArrayList<>())
                    .add(first ? server(channel, resources.firstHop(channel)) : server(channel));
        }
        Bottleneck bottleneck = new Bottleneck();
        byNode.forEach((node, servers) -> {
            Bottleneck own = new Bottleneck();
            servers.forEach(server -> own.add(server, 1));
            int ports = context.model().ports();
            boolean limited = transfersEndThere
                    && network.isTerminal(node)
                    && !context.model().allPorts();
            if (limited && ports * resources.port(node, direction).rate() < own.rate()) {
                bottleneck.add(new Server(resources.port(node, direction), own.minHead(), own.minTail(), true), ports);
            } else {
                servers.forEach(server -> bottleneck.add(server, 1));
            }
        });
        return bottleneck;
    }

    /** The worst queue of the chunks: at the channels, or at the ports on either side where transfers end there. */
    CriticalSet criticalSet(boolean transfersStartThere, boolean transfersEndThere) {
        BottleneckQueue queue = enqueue(new BottleneckQueue());
        List<Bottleneck> views = new ArrayList<>(List.of(bottleneck(channels, Traversal.FORWARD, false)));
        if (transfersStartThere
                && (context.model().isTimed() || !context.model().allPorts())) {
            views.add(bottleneck(channels, Traversal.FORWARD, true));
        }
        if (transfersEndThere && !context.model().allPorts()) {
            views.add(bottleneck(channels, Traversal.BACKWARD, true));
        }
        return views.stream()
                .map(view -> queue.criticalSet(view, effort))
                .max(Comparator.comparingLong(CriticalSet::time))
                .orElseThrow();
    }
}
