package dev.lockstep.bound;

import dev.lockstep.bound.BottleneckQueue.CriticalSet;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A terminal can start and end only so many transfers in a step. O(terminals^2 + channels). */
final class PortBound {
    private record PortLoad(int terminal, List<Integer> channels, CriticalSet peak) {}

    private final BoundContext setting;
    private final Network network;
    private final ChunkLatency latency;

    PortBound(BoundContext setting) {
        this.setting = setting;
        network = setting.network();
        latency = setting.latency();
    }

    /** The bounds of the busiest sender and of the busiest receiver. Where nothing queues, they are latencies. */
    Stream<Bound> bounds() {
        return Stream.of(
                busiest(setting.collective().senders().stream().map(this::sending), "send"),
                busiest(setting.collective().receivers().stream().map(this::receiving), "receive"));
    }

    private PortLoad sending(int terminal) {
        List<Integer> channels = IntStream.range(network.firstOut(terminal), network.firstOut(terminal + 1))
                .boxed()
                .toList();
        BottleneckQueue backlog = new BottleneckQueue();
        setting.traffic()
                .queueLeaving(
                        node -> node == terminal,
                        sender -> 0,
                        receiver -> latency.afterFirstHop(terminal, receiver),
                        backlog);
        return new PortLoad(terminal, channels, backlog.peak(setting.capacity().starts(terminal)));
    }

    private PortLoad receiving(int terminal) {
        List<Integer> channels = IntStream.range(0, network.inDegree(terminal))
                .mapToObj(index -> network.inChannel(terminal, index))
                .toList();
        BottleneckQueue backlog = new BottleneckQueue();
        setting.traffic()
                .queueLeaving(
                        node -> node != terminal,
                        sender -> latency.beforeLastHop(sender, terminal),
                        receiver -> latency.after(terminal, terminal),
                        backlog);
        return new PortLoad(terminal, channels, backlog.peak(setting.capacity().ends(terminal)));
    }

    private Bound busiest(Stream<PortLoad> loads, String verb) {
        PortLoad load =
                loads.max(Comparator.comparingInt(each -> each.peak().steps())).orElseThrow();
        CriticalSet peak = load.peak();
        String name = network.name(load.terminal());
        if (peak.chunks() <= peak.width() && peak.steps() > 1) {
            return new Bound(
                    "latency",
                    peak.steps(),
                    "what terminal " + name + " must " + verb + " over the longest way takes "
                            + Plural.count(peak.steps(), latency.unit()) + " even on an empty network");
        }
        String outlets =
                Plural.count(peak.width(), peak.width() < load.channels().size() ? "port" : "channel");
        return new Bound(
                "ports",
                peak.steps(),
                "terminal " + name + " must " + verb + " " + setting.chunks(peak.chunks())
                        + " through " + outlets
                        + peak.arithmetic(latency.unit()),
                load.channels(),
                null);
    }
}
