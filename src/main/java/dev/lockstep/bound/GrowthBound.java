package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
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
                Set.of(Unit.STEP, Unit.CYCLE, Unit.PICOSECOND),
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE, Sync.TIMED));
    }

    @Override
    public Stream<Bound> bounds(Effort effort) {
        Collective collective = context.collective();
        if (collective.payload() == Payload.PRIVATE) {
            return Stream.empty();
        }
        InformedSet counted = new InformedSet(
                context, collective.payload() == Payload.SUM ? Traversal.BACKWARD : Traversal.FORWARD, effort);
        Stream<Bound> bounds = collective.kind() == Kind.ALLREDUCE
                ? Stream.concat(new InformedSet(context, Traversal.FORWARD, effort).lastChunks(), counted.lastChunks())
                : Stream.concat(counted.lastChunks(), counted.allDeliveries());
        return bounds.max(Comparator.comparingLong(Bound::time)).stream();
    }
}
