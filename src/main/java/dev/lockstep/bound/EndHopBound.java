package dev.lockstep.bound;

import dev.lockstep.bound.BottleneckQueue.CriticalSet;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A routing rule may deny a root the use of some of its channels for some chunks. For every set of the root's channels,
 * this counts the chunks of a scatter or gather that may take no other: O(2^degree * degree).
 */
final class EndHopBound {
    private static final int MAX_CHANNELS = 14;

    private EndHopBound() {}

    static Stream<Bound> bounds(BoundContext setting) {
        Kind kind = setting.collective().kind();
        if ((kind != Kind.SCATTER && kind != Kind.GATHER) || setting.model().routing() == Routing.ANY) {
            return Stream.empty();
        }
        int root = setting.collective().root();
        // Seen from the far ends, a root's channels are first hops, which the routing rule judges.
        Commodities demands = new Commodities(setting.problem(), kind == Kind.GATHER);
        Network network = demands.network();
        if (network.outDegree(root) > MAX_CHANNELS) {
            return Stream.empty();
        }
        long[] confined = confined(demands, root);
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
                .mapToObj(index -> demands.inProblem(network.firstOut(root) + index))
                .toList();
        CriticalSet peak = new CriticalSet(
                confined[chosen], channels.size(), 0, setting.model().switching() == Switching.TDM ? 1 : 0);
        return Stream.of(new Bound(
                "routing",
                peak.steps(),
                Names.of(setting.model().routing()) + " routing confines " + setting.chunks(peak.chunks()) + " to "
                        + peak.width() + " of the root's " + network.outDegree(root) + " channels"
                        + peak.arithmetic(setting.latency().unit()),
                channels,
                null));
    }

    /** By set of the root's channels, as a bit mask, the chunks that may take none outside it. */
    private static long[] confined(Commodities demands, int root) {
        Network network = demands.network();
        int degree = network.outDegree(root);
        long[] confined = new long[1 << degree];
        for (int sink : demands.sinks()) {
            int allowed = 0;
            for (int index = 0; index < degree; index++) {
                allowed |= demands.allows(network.firstOut(root) + index, sink) ? 1 << index : 0;
            }
            confined[allowed] += demands.supply(root, sink);
        }
        for (int bit = 1; bit < confined.length; bit <<= 1) {
            for (int set = bit; set < confined.length; set = (set + 1) | bit) {
                confined[set] += confined[set ^ bit];
            }
        }
        return confined;
    }
}
