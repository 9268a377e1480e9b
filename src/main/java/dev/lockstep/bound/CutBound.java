package dev.lockstep.bound;

import static java.util.stream.Collectors.joining;

import dev.lockstep.bound.BottleneckQueue.CriticalSet;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What must get from one part of the network to the other shares the channels between them. */
final class CutBound {
    private static final int CANDIDATES = 6;
    private static final int MAX_NAMED = 8;

    private final BoundContext setting;
    private final Network network;

    CutBound(BoundContext setting) {
        this.setting = setting;
        network = setting.network();
    }

    Stream<Bound> bounds() {
        return new CutSearch(setting)
                .heaviest(CANDIDATES).stream()
                        .flatMap(this::across)
                        .max(Comparator.comparingInt(Bound::steps))
                        .stream();
    }

    private Stream<Bound> across(BitSet inside) {
        BitSet outside = (BitSet) inside.clone();
        outside.flip(0, network.nodes());
        BitSet small = inside.cardinality() <= outside.cardinality() ? inside : outside;
        BitSet large = small.equals(inside) ? outside : inside;
        String part = describe(small);
        Stream<Bound> oneWay =
                Stream.of(bound(List.of(small), "leave " + part), bound(List.of(large), "enter " + part));
        return setting.capacity().halfDuplex()
                ? Stream.concat(oneWay, Stream.of(bound(List.of(small, large), "enter or leave " + part)))
                : oneWay;
    }

    /** The bound from what must leave one side, or both. */
    private Bound bound(List<BitSet> sides, String movement) {
        BottleneckQueue backlog = new BottleneckQueue();
        List<Integer> channels = new ArrayList<>();
        for (BitSet side : sides) {
            List<Integer> leaving = IntStream.range(0, network.channels())
                    .filter(channel -> side.get(network.from(channel)) && !side.get(network.to(channel)))
                    .boxed()
                    .toList();
            setting.queueLeaving(side::get, leaving, backlog);
            channels.addAll(leaving);
        }
        CriticalSet peak = backlog.peak(Math.max(1, setting.capacity().carriers(channels)));
        return new Bound(
                "cut",
                peak.steps(),
                setting.chunks(peak.chunks()) + " must " + movement + " over "
                        + Plural.count(peak.width(), setting.capacity().carrierName())
                        + peak.arithmetic(setting.latency().unit()),
                channels,
                null);
    }

    private String describe(BitSet nodes) {
        String names = nodes.stream().limit(MAX_NAMED).mapToObj(network::name).collect(joining(", "));
        if (nodes.cardinality() == 1) {
            return "node " + names;
        }
        return "the " + Plural.count(nodes.cardinality(), "node") + " {" + names
                + (nodes.cardinality() > MAX_NAMED ? ", ...}" : "}");
    }
}
