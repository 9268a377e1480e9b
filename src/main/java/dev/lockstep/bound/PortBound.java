package dev.lockstep.bound;

import dev.lockstep.bound.BottleneckQueue.CriticalSet;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.ModelSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A terminal can start and end only so many transfers in a step. O(terminals^2 + channels). */
final class PortBound implements BoundArgument {
    private record PortLoad(int terminal, List<Integer> channels, CriticalSet critical) {}

    private final BoundContext context;
    private final Network network;
    private final ChunkLatency latency;

    PortBound(BoundContext context) {
        this.context = context;
        network = context.network();
        latency = context.latency();
    }

    @Override
    public ModelSet models() {
        return new ModelSet(
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE));
    }

    /** The bounds of the busiest sender and of the busiest receiver. Where nothing queues, they are latencies. */
    @Override
    public Stream<Bound> bounds() {
        return Stream.of(
                busiest(context.collective().senders().stream().map(this::sending), "send"),
                busiest(context.collective().receivers().stream().map(this::receiving), "receive"));
    }

    private PortLoad sending(int terminal) {
        List<Integer> channels = IntStream.range(network.firstOut(terminal), network.firstOut(terminal + 1))
                .boxed()
                .toList();
        BottleneckQueue queue = new BottleneckQueue();
        context.traffic()
                .queueLeaving(
                        node -> node == terminal,
                        sender -> 0,
                        receiver -> latency.afterFirstHop(terminal, receiver),
                        queue);
        return new PortLoad(
                terminal, channels, queue.criticalSet(context.capacity().maxSends(terminal)));
    }

    private PortLoad receiving(int terminal) {
        List<Integer> channels = IntStream.range(0, network.inDegree(terminal))
                .mapToObj(index -> network.inChannel(terminal, index))
                .toList();
        BottleneckQueue queue = new BottleneckQueue();
        context.traffic()
                .queueLeaving(
                        node -> node != terminal,
                        sender -> latency.beforeLastHop(sender, terminal),
                        receiver -> latency.after(terminal, terminal),
                        queue);
        return new PortLoad(
                terminal, channels, queue.criticalSet(context.capacity().maxReceives(terminal)));
    }

    private Bound busiest(Stream<PortLoad> loads, String verb) {
        PortLoad load = loads.max(
                        Comparator.comparingInt(each -> each.critical().steps()))
                .orElseThrow();
        CriticalSet critical = load.critical();
        String name = network.name(load.terminal());
        if (critical.chunks() <= critical.width() && critical.steps() > 1) {
            return new Bound(
                    "latency",
                    critical.steps(),
                    "what terminal " + name + " must " + verb + " over the longest way takes "
                            + Plural.count(critical.steps(), latency.unit()) + " even on an empty network");
        }
        String bottleneck = Plural.count(
                critical.width(), critical.width() < load.channels().size() ? "port" : "channel");
        return new Bound(
                "ports",
                critical.steps(),
                "terminal " + name + " must " + verb + " " + context.describeChunks(critical.chunks())
                        + " through " + bottleneck
                        + critical.arithmetic(latency.unit()),
                load.channels(),
                null);
    }
}
