package dev.lockstep.bound;

import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Refutes one number of steps after another by showing that even a {@link FractionalSchedule} has no solution. It counts
 * where a SAT solver cannot, and sees the first and last steps, which the bounds on totals do not.
 */
final class RelaxationBound implements BoundArgument {
    /** The most steps times channels times commodities. */
    private static final long MAX_SIZE = 30_000;

    /** With that of the trees, it is no more than the validator spends to repeat them. */
    private static final long MAX_EFFORT = 450 * Effort.MILLISECOND;

    private static final int EFFORT_TO_BUILD = 1_000;

    private final BoundContext context;
    private final LongSupplier lower;
    private final long upper;

    /** It begins at a known bound, for which it asks only if the problem is small, and stops once it reaches {@code upper}. */
    RelaxationBound(BoundContext context, LongSupplier lower, long upper) {
        this.context = context;
        this.lower = lower;
        this.upper = upper;
    }

    @Override
    public ModelSet models() {
        return new ModelSet(
                Set.of(Unit.STEP),
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE));
    }

    @Override
    public Stream<Bound> bounds(Effort allowed) {
        Collective collective = context.collective();
        // Private worms take one step each and depend on nothing, so the flow bound is the same program.
        if (collective.isCombined()
                || collective.kind() == Kind.ALLREDUCE
                || (collective.payload() == Payload.PRIVATE && context.model().switching() == Switching.WORMHOLE)) {
            return Stream.empty();
        }
        long sizePerStep = (long) context.network().channels()
                * (collective.payload() == Payload.SHARED ? collective.senders() : collective.receivers()).size();
        Wording wording = context.wording();
        Effort effort = allowed.split(MAX_EFFORT);
        Bound best = null;
        for (long steps = sizePerStep > MAX_SIZE ? upper : lower.getAsLong();
                steps < upper && steps * sizePerStep <= MAX_SIZE && !effort.exhausted();
                steps++) {
            effort.spend(EFFORT_TO_BUILD * steps * sizePerStep);
            OptionalInt constraints =
                    FractionalSchedule.of(context, (int) steps).refute(effort);
            if (constraints.isEmpty()) {
                break;
            }
            best = new Bound(
                    "relaxation",
                    steps + 1,
                    wording.time(steps) + " would not do even if " + wording.noun(false) + "s could be split at will: "
                            + Plural.count(constraints.getAsInt(), "linear constraint")
                            + " on what is held and sent in each " + wording.unit() + " add up to a contradiction");
        }
        allowed.spend(-effort.left());
        return Stream.ofNullable(best);
    }
}
