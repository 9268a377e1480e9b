package dev.lockstep.bound;

import static java.util.stream.Collectors.joining;

import dev.lockstep.bound.BottleneckQueue.CriticalSet;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.ModelSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The chunks that must get from one part of the network to the other share the channels between them. */
final class CutBound implements BoundArgument {
    private static final int CANDIDATES = 6;
    private static final int MAX_NAMED = 8;

    private final BoundContext context;
    private final Network network;

    CutBound(BoundContext context) {
        this.context = context;
        network = context.network();
    }

    @Override
    public ModelSet models() {
        return new ModelSet(
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE));
    }

    @Override
    public Stream<Bound> bounds() {
        return new CutSearch(context)
                .mostLoaded(CANDIDATES).stream()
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
        return context.capacity().halfDuplex()
                ? Stream.concat(oneWay, Stream.of(bound(List.of(small, large), "enter or leave " + part)))
                : oneWay;
    }

    /** The bound from what must leave one side, or both. */
    private Bound bound(List<BitSet> sides, String movement) {
        BottleneckQueue queue = new BottleneckQueue();
        List<Integer> channels = new ArrayList<>();
        for (BitSet side : sides) {
            List<Integer> leaving = IntStream.range(0, network.channels())
                    .filter(channel -> side.get(network.from(channel)) && !side.get(network.to(channel)))
                    .boxed()
                    .toList();
            context.queueLeaving(side::get, leaving, queue);
            channels.addAll(leaving);
        }
        CriticalSet critical = queue.criticalSet(Math.max(1, context.capacity().resources(channels)));
        return new Bound(
                "cut",
                critical.steps(),
                context.describeChunks(critical.chunks()) + " must " + movement + " over "
                        + Plural.count(critical.width(), context.capacity().resourceName())
                        + critical.arithmetic(context.latency().unit()),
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
