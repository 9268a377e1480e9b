package dev.lockstep.bound;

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
import java.util.List;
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
        return sending < 2 || receiving < 2
                ? Stream.empty()
                : Stream.of(
                        bound(hub, receiving, sending - 1, "send to", "after it has heard from"),
                        bound(hub, sending, receiving - 1, "hear from", "before it sends to"));
    }

    private static long partsWith(List<Integer> terminals, Partition parts, int hub) {
        return terminals.stream()
                .filter(terminal -> terminal != hub)
                .map(parts::groupOf)
                .distinct()
                .count();
    }

    private Bound bound(int hub, long served, long awaited, String serving, String waiting) {
        int ports = context.model().ports();
        long transfers = served
                * context.collective().blocks().size()
                * context.collective().chunks();
        long steps = (transfers + ports - 1) / ports + (awaited + ports - 1) / ports;
        return new Bound(
                "ports",
                steps,
                "for each sum, terminal " + network.name(hub) + " must " + serving + " each of " + served
                        + " parts that only it joins, " + waiting + " "
                        + Plural.count(awaited, "other") + ", through " + Plural.count(ports, "port") + ": "
                        + Wording.quotient(transfers, ports) + " and "
                        + Wording.quotient(awaited, ports) + ", which makes " + Wording.number(steps));
    }
}
