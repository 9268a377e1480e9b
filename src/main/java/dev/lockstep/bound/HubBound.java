package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An allreduce under store-and-forward, where one terminal alone joins several parts of the network. For each block, that
 * hub must send into each part with a receiver after it has heard from every other part with a sender. So its ports wait
 * for the first block, and then pass all those transfers. The same holds backwards for what it must receive.
 */
final class HubBound implements BoundArgument {
    private static final int MAX_HUBS_TRIED = 16;
    private static final int EFFORT_PER_CHANNEL = 60;

    private final BoundContext context;
    private final Network network;

    HubBound(BoundContext context) {
        this.context = context;
        network = context.network();
    }

    @Override
    public ModelSet models() {
        return new ModelSet(Set.of(Unit.STEP), Set.of(Switching.STORE_AND_FORWARD), Set.of(Sync.BARRIER, Sync.NONE));
    }

    @Override
    public Stream<Bound> bounds(Effort effort) {
        if (context.collective().kind() != Kind.ALLREDUCE) {
            return Stream.empty();
        }
        return context
                .terminals()
                .boxed()
                .filter(terminal ->
                        network.outDegree(terminal) > context.model().ports())
                .sorted(Comparator.comparingInt(terminal -> -network.outDegree(terminal)))
                .limit(MAX_HUBS_TRIED)
                .takeWhile(unused -> !effort.exhausted())
                .flatMap(hub -> around(hub, effort))
                .max(Comparator.comparingLong(Bound::time))
                .stream();
    }

    private Stream<Bound> around(int hub, Effort effort) {
        effort.spend((long) EFFORT_PER_CHANNEL * network.channels());
        Partition parts = Partition.without(network, node -> node == hub);
        long sending = partsWith(context.collective().senders(), parts, hub);
        long receiving = partsWith(context.collective().receivers(), parts, hub);
        boolean oneWay = context.halfDuplex() && hasOneLinkToEach(parts, hub);
        return sending < 2 || receiving < 2
                ? Stream.empty()
                : Stream.of(
                        bound(hub, receiving, sending, oneWay, "send to", "after it has heard from"),
                        bound(hub, sending, receiving, oneWay, "hear from", "before it sends to"));
    }

    private static long partsWith(List<Integer> terminals, Partition parts, int hub) {
        return terminals.stream()
                .filter(terminal -> terminal != hub)
                .map(parts::groupOf)
                .distinct()
                .count();
    }

    private Bound bound(int hub, long served, long awaited, boolean oneWay, String serving, String waiting) {
        int ports = context.model().ports();
        long transfers = served
                * context.collective().blocks().size()
                * context.collective().chunks();
        long wait = (awaited + ports - 1) / ports;
        // One transfer may go a step sooner, to the only part not heard from. If that keeps the part from sending, and
        // no other block can be as far, the next step is lost.
        boolean swap = (awaited - 1) % ports == 0 && !(oneWay && ports < awaited - 1);
        long later = transfers - (swap ? 1 : 0);
        long steps = wait + (later + ports - 1) / ports;
        return new Bound(
                "ports",
                steps,
                "for each sum, terminal " + network.name(hub) + " must " + serving + " each of " + served
                        + " parts that only it joins, " + waiting + " the others, through "
                        + Plural.count(ports, "port") + ": " + Wording.quotient(awaited, ports) + " for one sum, and "
                        + Wording.quotient(later, ports)
                        + (swap ? " for all but one of the transfers" : " for the transfers") + ", which makes "
                        + Wording.number(steps));
    }

    private boolean hasOneLinkToEach(Partition parts, int hub) {
        Map<Integer, Set<Integer>> links = new HashMap<>();
        for (Traversal direction : Traversal.values()) {
            direction
                    .channels(network, hub)
                    .forEach(channel -> links.computeIfAbsent(
                                    parts.groupOf(direction.end(network, channel)), part -> new HashSet<>())
                            .add(context.resourceOf(channel)));
        }
        return links.values().stream().allMatch(own -> own.size() == 1);
    }
}
