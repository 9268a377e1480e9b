package dev.lockstep.search.kernel;

import dev.lockstep.schedule.Schedule;
import java.util.List;
import java.util.function.Predicate;

/**
 * Routes over a fixed number of base steps, for some or all demands. It never changes, so threads may share it.
 *
 * @param unplaced the required demands without a route. It is 0 only if the routes are known to make a valid schedule.
 * @param shortfall the fewest demands that its last local search left unplaced; 0 if it has been changed since
 */
public record PartialSchedule(
        SearchSpace space, RouteTable routes, Penalties penalties, int baseSteps, int unplaced, int shortfall) {

    /** Routes that a construction has made for all required demands. */
    public static PartialSchedule complete(SearchSpace space, RouteTable routes, int steps) {
        return StepEditor.compact(new PartialSchedule(space, routes, Penalties.NONE, steps, 0, 0));
    }

    /** Routes that may be missing or in conflict. A {@link SearchState} keeps those that are not. */
    public static PartialSchedule unchecked(SearchSpace space, RouteTable routes, Penalties penalties, int baseSteps) {
        int missing = 0;
        for (int demand = 0; demand < routes.demands(); demand++) {
            missing += !routes.has(demand) && space.demands().isRequired(demand) ? 1 : 0;
        }
        return new PartialSchedule(space, routes, penalties, baseSteps, Math.max(1, missing), 0);
    }

    public static PartialSchedule empty(SearchSpace space, int baseSteps) {
        return unchecked(space, space.emptyTable(), Penalties.NONE, baseSteps);
    }

    /** The steps that it may use. A complete one uses them all. */
    public int steps() {
        return baseSteps * space.quotient().index();
    }

    public boolean isComplete() {
        return unplaced == 0;
    }

    /** How far it is from complete, for ranking. */
    public int distance() {
        return shortfall > 0 ? shortfall : unplaced;
    }

    public boolean isSymmetric() {
        return !space.quotient().isTrivial();
    }

    /** The same routes in a space with the same demands. */
    public PartialSchedule in(SearchSpace other) {
        return new PartialSchedule(other, routes, penalties, baseSteps, unplaced, 0);
    }

    public PartialSchedule withPenalties(Penalties other) {
        return new PartialSchedule(space, routes, other, baseSteps, unplaced, 0);
    }

    /** Only the routes that an editor accepts, as it leaves them. */
    public PartialSchedule edited(Predicate<Route> editor) {
        return unchecked(space, routes.edited(editor), penalties, baseSteps);
    }

    /** The same routes with empty steps after them. */
    public PartialSchedule lengthened(int newBaseSteps) {
        return unchecked(space.withMaxHops(List.of()), routes, penalties, newBaseSteps);
    }

    /** The same placements without the symmetry. */
    public PartialSchedule unfolded() {
        if (!isSymmetric()) {
            return this;
        }
        Quotient quotient = space.quotient();
        int missing = unplaced * quotient.group().order();
        return new PartialSchedule(
                space.unfolded(), quotient.unfold(routes, baseSteps), Penalties.NONE, steps(), missing, 0);
    }

    /** The transfers of a complete schedule, with every virtual channel 0. */
    public Schedule toSchedule() {
        if (!isComplete()) {
            throw new IllegalStateException("the schedule still lacks " + unplaced + " routes");
        }
        return new TransferWriter(unfolded()).schedule();
    }
}
