package dev.lockstep.bound;

import static java.util.stream.Collectors.joining;

import dev.lockstep.bound.capacity.Bottleneck;
import dev.lockstep.bound.capacity.BottleneckQueue;
import dev.lockstep.bound.capacity.CriticalSet;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The chunks that must get from one part of the network to the other share the channels between them. Under
 * store-and-forward they also share the ports of the terminals at those channels.
 */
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
                Set.of(Unit.STEP, Unit.CYCLE, Unit.PICOSECOND),
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE, Sync.TIMED));
    }

    @Override
    public Stream<Bound> bounds(Effort effort) {
        Set<BitSet> cuts = new LinkedHashSet<>(worstCuts(effort.split(effort.left() / 3)));
        cuts.addAll(new CutSearch(context, effort.split(effort.left() / 2)).mostLoaded(CANDIDATES));
        return cuts.stream()
                .takeWhile(unused -> !effort.exhausted())
                .flatMap(cut -> across(cut, effort))
                .max(Comparator.comparingLong(Bound::time))
                .stream();
    }

    /** The cuts that maximum flows give. Every block of an allreduce crosses the least cut, so one source suffices. */
    private List<BitSet> worstCuts(Effort effort) {
        Collective collective = context.collective();
        if (collective.isCombined()) {
            return List.of();
        }
        boolean allreduce = collective.kind() == Kind.ALLREDUCE;
        List<Integer> senders = collective.senders();
        List<Integer> receivers = collective.receivers();
        List<BitSet> cuts = new ArrayList<>();
        if (allreduce || collective.payload() == Payload.SHARED) {
            new WorstCut(context.resources(), Traversal.FORWARD, allreduce ? senders.subList(0, 1) : senders, effort)
                    .separating(receivers)
                    .ifPresent(cuts::add);
        }
        if (collective.payload() == Payload.SUM) {
            new WorstCut(
                            context.resources(),
                            Traversal.BACKWARD,
                            allreduce ? receivers.subList(0, 1) : receivers,
                            effort)
                    .separating(senders)
                    .ifPresent(cuts::add);
        }
        return cuts;
    }

    private Stream<Bound> across(BitSet inside, Effort effort) {
        BitSet outside = (BitSet) inside.clone();
        outside.flip(0, network.nodes());
        boolean insideIsSmall = inside.cardinality() <= outside.cardinality();
        String part = describe(insideIsSmall ? inside : outside);
        Crossing leaving = Crossing.leaving(context, insideIsSmall ? inside : outside, effort);
        Crossing entering = Crossing.leaving(context, insideIsSmall ? outside : inside, effort);
        Stream<Bound> oneWay = Stream.of(oneWay(leaving, "leave " + part), oneWay(entering, "enter " + part));
        return context.halfDuplex()
                ? Stream.concat(oneWay, Stream.of(bothWays(leaving, entering, part, effort)))
                : oneWay;
    }

    private Bound oneWay(Crossing crossing, String movement) {
        boolean relays = context.storesAndForwards();
        return bound(crossing.criticalSet(relays, relays), movement, crossing.channels());
    }

    private Bound bothWays(Crossing leaving, Crossing entering, String part, Effort effort) {
        Bottleneck links = new Bottleneck();
        Arrays.stream(leaving.channels()).forEach(channel -> links.add(leaving.shared(channel, entering), 1));
        Arrays.stream(entering.channels())
                .filter(channel -> network.opposite(channel) < 0)
                .forEach(channel -> links.add(entering.server(channel), 1));
        return bound(
                entering.enqueue(leaving.enqueue(new BottleneckQueue())).criticalSet(links, effort),
                "enter or leave " + part,
                IntStream.concat(Arrays.stream(leaving.channels()), Arrays.stream(entering.channels()))
                        .toArray());
    }

    private Bound bound(CriticalSet critical, String movement, int[] channels) {
        Wording wording = context.wording();
        return new Bound(
                "cut",
                critical.time(),
                wording.chunks(critical.chunks()) + " must " + movement + " over "
                        + wording.servers(critical.bottleneck(), wording.resourceName()) + wording.arithmetic(critical),
                context.inProblem(channels),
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
