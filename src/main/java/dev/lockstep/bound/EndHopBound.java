package dev.lockstep.bound;

import dev.lockstep.bound.capacity.CriticalSet;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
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
                Set.of(Unit.STEP, Unit.CYCLE, Unit.PICOSECOND),
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE, Sync.TIMED));
    }

    @Override
    public Stream<Bound> bounds(Effort effort) {
        Kind kind = context.collective().kind();
        if ((kind != Kind.SCATTER && kind != Kind.GATHER) || context.model().routing() == Routing.ANY) {
            return Stream.empty();
        }
        int root = context.collective().root();
        // A gather is a scatter on the reversed network, so in both the root's channels are first hops.
        Commodities commodities = new Commodities(context, kind == Kind.GATHER);
        Network network = commodities.network();
        if (network.outDegree(root) > MAX_CHANNELS) {
            return Stream.empty();
        }
        int[] own = Traversal.FORWARD
                .channels(network, root)
                .map(commodities::originalChannel)
                .toArray();
        long[] confined = confined(commodities, root);
        int tightest = tightest(confined, own);
        if (tightest == confined.length - 1) {
            return Stream.empty();
        }
        int[] channels = IntStream.range(0, own.length)
                .filter(index -> (tightest >> index & 1) == 1)
                .map(index -> own[index])
                .toArray();
        Traversal direction = kind == Kind.SCATTER ? Traversal.FORWARD : Traversal.BACKWARD;
        CriticalSet critical =
                CriticalSet.of(confined[tightest], context.everywhere(effort).bottleneck(channels, direction, true));
        Wording wording = context.wording();
        return Stream.of(new Bound(
                "routing",
                critical.time(),
                Names.of(context.model().routing()) + " routing confines " + wording.chunks(critical.chunks()) + " to "
                        + channels.length + " of the root's " + own.length + " channels" + wording.arithmetic(critical),
                context.inProblem(channels),
                null));
    }

    /** The set with the most chunks for its rate. The set of all channels wins a tie. */
    private int tightest(long[] confined, int[] channels) {
        double[] rate = new double[confined.length];
        for (int set = 1; set < rate.length; set++) {
            rate[set] = rate[set & (set - 1)]
                    + context.resources()
                            .channel(channels[Integer.numberOfTrailingZeros(set)])
                            .rate();
        }
        int tightest = confined.length - 1;
        for (int set = 1; set < confined.length; set++) {
            if (confined[set] * rate[tightest] > confined[tightest] * rate[set] * (1 + 1e-12)) {
                tightest = set;
            }
        }
        return tightest;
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
