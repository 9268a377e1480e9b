package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Bottleneck;
import dev.lockstep.bound.capacity.ResourceModel;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Distances;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Sharpens the count of hops for shared chunks and sums. A delivery needs only one hop if a neighbour relays it, but a
 * relay takes time, which forces longer transfers in two ways. Until the first arrival no terminal can relay, so what the
 * channels carry by then comes straight from its origin. And the way to the farthest receiver has time for only so many
 * relays. Sums are the same seen backwards.
 */
final class RelayDelayBound implements BoundArgument {
    private final BoundContext context;
    private final Collective collective;

    RelayDelayBound(BoundContext context) {
        this.context = context;
        collective = context.collective();
    }

    @Override
    public ModelSet models() {
        return new ModelSet(
                Set.of(Unit.STEP, Unit.CYCLE),
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE, Sync.TIMED));
    }

    @Override
    public Stream<Bound> bounds(Effort effort) {
        if (collective.payload() == Payload.PRIVATE || collective.kind() == Kind.ALLREDUCE) {
            return Stream.empty();
        }
        Count count = new Count(context.everywhere(effort).sharedChannels());
        long plain = count.channels.time(count.deliveries, 0, 0);
        long time = Bottleneck.firstAbove(plain - 1, count::suffices);
        return time == plain ? Stream.empty() : Stream.of(new Bound("distance", time, count.explain(time)));
    }

    /** The hops that a schedule of a given time needs. */
    private final class Count {
        final Bottleneck channels;
        final long deliveries;
        private final boolean shared = collective.payload() == Payload.SHARED;
        private final long overhead = context.resources().overhead();
        private final long hopDelay = context.minHopDelay();
        /** By distance, the deliveries whose ends are so far apart, and the chunks whose farthest is. */
        private final long[] pairsAt = new long[context.network().nodes()];

        private final long[] farthestAt = new long[pairsAt.length];

        Count(Bottleneck channels) {
            this.channels = channels;
            int[] farthest = new int[context.network().terminals()];
            Distances distances = context.distances();
            collective.forEachPair((sender, receiver, pieces) -> {
                int root = shared ? sender : receiver;
                pairsAt[distances.between(sender, receiver)] += pieces;
                farthest[root] = Math.max(farthest[root], distances.between(sender, receiver));
            });
            Arrays.stream(farthest).forEach(distance -> farthestAt[distance] += collective.chunks());
            deliveries = Arrays.stream(pairsAt).sum();
        }

        boolean suffices(long time) {
            return deliveries + Math.max(directExtra(time), farExtra(time)) <= channels.capacity(time, 0, 0);
        }

        /** The deliveries for which no relayed transfer has room. */
        private long direct(long time) {
            ResourceModel resources = context.resources();
            long relay = overhead + hopDelay;
            long minTrail = context.channels().mapToLong(resources::trail).min().orElseThrow();
            double relayed = shared
                    ? channels.capacity(time, relay + resources.lead(), 0)
                    : channels.capacity(time, 0, relay + minTrail);
            return Math.max(0, deliveries - (long) relayed);
        }

        /** The hops beyond one each of the shortest direct deliveries. */
        private long directExtra(long time) {
            long extra = 0;
            long left = direct(time);
            for (int distance = 1; left > 0; distance++) {
                extra += Math.min(left, pairsAt[distance]) * (distance - 1);
                left -= pairsAt[distance];
            }
            return extra;
        }

        /** The hops of each chunk's longest way beyond the transfers for which that way has time. */
        private long farExtra(long time) {
            long extra = 0;
            for (int distance = 1; distance < farthestAt.length; distance++) {
                long transfers = Math.max(0, time - distance * hopDelay) / overhead;
                extra += farthestAt[distance] * Math.max(0, distance - transfers);
            }
            return extra;
        }

        String explain(long time) {
            long shorter = time - 1;
            boolean direct = directExtra(shorter) >= farExtra(shorter);
            String cause = direct
                    ? Wording.number(direct(shorter)) + " of the " + Plural.count(deliveries, "transfer")
                            + " would have to go straight "
                            + (shared
                                    ? "from the origin, before any relay can begin"
                                    : "to the owner, after every relay has ended")
                    : "the longest ways would have too little time to be relayed at each hop";
            return "in " + context.wording().time(shorter) + ", " + cause + ", which makes "
                    + Plural.count(deliveries + Math.max(directExtra(shorter), farExtra(shorter)), "hop")
                    + " where there is room for " + Wording.number((long) channels.capacity(shorter, 0, 0));
        }
    }
}
