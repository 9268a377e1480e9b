package dev.lockstep.bound;

import dev.lockstep.bound.capacity.CriticalSet;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A terminal can send and receive only so much at a time. Each terminal takes a run of Dijkstra's algorithm, so the
 * busiest go first, and the others are left out once the effort is spent.
 */
final class PortBound implements BoundArgument {
    private record PortLoad(int terminal, List<Integer> channels, CriticalSet critical) {}

    private final BoundContext context;
    private final Network network;

    PortBound(BoundContext context) {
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

    /** The bounds of the busiest sender and of the busiest receiver. Where little queues, they are latencies. */
    @Override
    public Stream<Bound> bounds(Effort effort) {
        return Stream.of(
                busiest(Traversal.FORWARD, effort.split(effort.left() / 2)), busiest(Traversal.BACKWARD, effort));
    }

    private Bound busiest(Traversal direction, Effort effort) {
        double[] load = context.terminals()
                .mapToDouble(terminal -> context.traffic().ownChunks(terminal, direction)
                        / direction
                                .channels(network, terminal)
                                .mapToDouble(channel ->
                                        context.resources().channel(channel).rate())
                                .sum())
                .toArray();
        // Worms in steps have no delays, so terminals with the same chunks and channels have the same bound.
        boolean alike = !context.model().isTimed() && context.model().switching() == Switching.WORMHOLE;
        Set<List<Long>> seen = new HashSet<>();
        List<Integer> order = context.terminals()
                .boxed()
                .filter(terminal -> load[terminal] > 0)
                .filter(terminal -> !alike
                        || seen.add(List.of(
                                (long) direction.degree(network, terminal),
                                context.traffic().ownChunks(terminal, direction))))
                .sorted(Comparator.comparingDouble(terminal -> -load[terminal]))
                .toList();
        PortLoad worst = load(order.get(0), direction, effort);
        for (int i = 1; i < order.size() && !effort.exhausted(); i++) {
            PortLoad next = load(order.get(i), direction, effort);
            worst = next.critical().time() > worst.critical().time() ? next : worst;
        }
        return describe(worst, direction == Traversal.FORWARD ? "send" : "receive");
    }

    private PortLoad load(int terminal, Traversal direction, Effort effort) {
        int[] channels = direction.channels(network, terminal).toArray();
        boolean sends = direction == Traversal.FORWARD;
        Crossing crossing = new Crossing(
                context, channels, node -> (node == terminal) == sends, node -> (node == terminal) != sends, effort);
        return new PortLoad(terminal, context.inProblem(channels), crossing.criticalSet(sends, !sends));
    }

    private Bound describe(PortLoad load, String verb) {
        Wording wording = context.wording();
        CriticalSet critical = load.critical();
        String terminal = "terminal " + network.name(load.terminal());
        boolean sized = context.collective().isSized();
        if (!sized
                && critical.time() > 1
                && critical.bottleneck().time(1, critical.head(), critical.tail()) == critical.time()) {
            return new Bound(
                    "latency",
                    critical.time(),
                    "what " + terminal + " must " + verb + " over the longest way takes "
                            + wording.time(critical.time()) + " even on an empty network");
        }
        boolean mostlyDelay = sized && 2 * (critical.head() + critical.tail()) > critical.time();
        return new Bound(
                mostlyDelay ? "latency" : "ports",
                critical.time(),
                terminal + " must " + verb + " " + wording.chunks(critical.chunks()) + " through "
                        + wording.servers(critical.bottleneck(), "channel") + wording.arithmetic(critical),
                mostlyDelay ? List.of() : load.channels(),
                null);
    }
}
