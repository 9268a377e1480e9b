package dev.lockstep.bound;

import dev.lockstep.bound.Backlog.Peak;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A terminal can start and end only so many transfers in a step. O(terminals^2 + channels). */
final class Ports {
    private record Load(int terminal, List<Integer> channels, Peak peak) {}

    private final Setting setting;
    private final Network network;
    private final Latency latency;

    Ports(Setting setting) {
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

    private Load sending(int terminal) {
        List<Integer> channels = IntStream.range(network.firstOut(terminal), network.firstOut(terminal + 1))
                .boxed()
                .toList();
        Backlog backlog = new Backlog();
        setting.traffic()
                .queueLeaving(
                        node -> node == terminal,
                        sender -> 0,
                        receiver -> latency.afterFirstHop(terminal, receiver),
                        backlog);
        return new Load(terminal, channels, backlog.peak(setting.capacity().starts(terminal)));
    }

    private Load receiving(int terminal) {
        List<Integer> channels = IntStream.range(0, network.inDegree(terminal))
                .mapToObj(index -> network.inChannel(terminal, index))
                .toList();
        Backlog backlog = new Backlog();
        setting.traffic()
                .queueLeaving(
                        node -> node != terminal,
                        sender -> latency.beforeLastHop(sender, terminal),
                        receiver -> latency.after(terminal, terminal),
                        backlog);
        return new Load(terminal, channels, backlog.peak(setting.capacity().ends(terminal)));
    }

    private Bound busiest(Stream<Load> loads, String verb) {
        Load load =
                loads.max(Comparator.comparingInt(each -> each.peak().steps())).orElseThrow();
        Peak peak = load.peak();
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
