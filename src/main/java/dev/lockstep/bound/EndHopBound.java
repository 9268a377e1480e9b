package dev.lockstep.bound;

import dev.lockstep.bound.BottleneckQueue.CriticalSet;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.ModelSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A routing rule may deny a root the use of some of its channels for some chunks. For every set of the root's channels,
 * this counts the chunks of a scatter or gather that may take no other: O(2^degree * degree).
 */
final class EndHopBound implements BoundArgument {
    private static final int MAX_CHANNELS = 14;

    private final BoundContext context;

    EndHopBound(BoundContext context) {
        this.context = context;
    }

    @Override
    public ModelSet models() {
        return new ModelSet(
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE));
    }

    @Override
    public Stream<Bound> bounds() {
        Kind kind = context.collective().kind();
        if ((kind != Kind.SCATTER && kind != Kind.GATHER) || context.model().routing() == Routing.ANY) {
            return Stream.empty();
        }
        int root = context.collective().root();
        // A gather is a scatter on the reversed network, so in both the root's channels are first hops.
        Commodities commodities = new Commodities(context.problem(), kind == Kind.GATHER);
        Network network = commodities.network();
        if (network.outDegree(root) > MAX_CHANNELS) {
            return Stream.empty();
        }
        long[] confined = confined(commodities, root);
        int tightest = confined.length - 1;
        for (int set = 1; set < confined.length; set++) {
            if (confined[set] * Integer.bitCount(tightest) > confined[tightest] * Integer.bitCount(set)) {
                tightest = set;
            }
        }
        if (tightest == confined.length - 1) {
            return Stream.empty();
        }
        int chosen = tightest;
        List<Integer> channels = IntStream.range(0, network.outDegree(root))
                .filter(index -> (chosen >> index & 1) == 1)
                .mapToObj(index -> commodities.originalChannel(network.firstOut(root) + index))
                .toList();
        CriticalSet critical = new CriticalSet(
                confined[chosen], channels.size(), 0, context.model().switching() == Switching.TDM ? 1 : 0);
        return Stream.of(new Bound(
                "routing",
                critical.steps(),
                Names.of(context.model().routing()) + " routing confines " + context.describeChunks(critical.chunks())
                        + " to "
                        + critical.width() + " of the root's " + network.outDegree(root) + " channels"
                        + critical.arithmetic(context.latency().unit()),
                channels,
                null));
    }

    /** By set of the root's channels, as a bit mask, the chunks that may take none outside it. */
    private static long[] confined(Commodities commodities, int root) {
        Network network = commodities.network();
        int degree = network.outDegree(root);
        long[] confined = new long[1 << degree];
        for (int sink : commodities.sinks()) {
            int allowed = 0;
            for (int index = 0; index < degree; index++) {
                allowed |= commodities.allows(network.firstOut(root) + index, sink) ? 1 << index : 0;
            }
            confined[allowed] += commodities.supply(root, sink);
        }
        for (int bit = 1; bit < confined.length; bit <<= 1) {
            for (int set = bit; set < confined.length; set = (set + 1) | bit) {
                confined[set] += confined[set ^ bit];
            }
        }
        return confined;
    }
}
