package dev.lockstep.bound;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.ModelSet;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Only a terminal that holds something can send, so the informed set grows at a limited rate. The count assumes the
 * best: no send is wasted, and the terminals with the most ports are informed first, receivers or not.
 *
 * <p>A sum is the same seen backwards: every part reaches the result by a chain of transfers in rising steps, and those
 * chains reversed spread the block from its owner. Each part of an allreduce also spreads forwards.
 */
final class GrowthBound implements BoundArgument {
    private final BoundContext context;

    GrowthBound(BoundContext context) {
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
        Stream<Bound> bounds = switch (context.collective().kind()) {
            case BROADCAST, ALLGATHER -> new InformedSet(context, false).lastChunksAndAllDeliveries();
            case REDUCE, REDUCE_SCATTER -> new InformedSet(context, true).lastChunksAndAllDeliveries();
            case ALLREDUCE ->
                Stream.concat(
                        new InformedSet(context, false).lastChunks(), new InformedSet(context, true).lastChunks());
            case SCATTER, GATHER, ALLTOALL, SHIFT, PAIRS -> Stream.empty();
        };
        return bounds.max(Comparator.comparingInt(Bound::steps)).stream();
    }
}
