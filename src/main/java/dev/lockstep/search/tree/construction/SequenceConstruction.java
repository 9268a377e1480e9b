package dev.lockstep.search.tree.construction;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.tree.TreeDemands;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * An allreduce as its sums and then its copies.
 *
 * @param half builds trees of one direction
 */
record SequenceConstruction(Construction half) implements Construction {
    @Override
    public Optional<PartialSchedule> build(SearchSpace space, int toBeat, SplittableRandom random, Effort effort) {
        TreeDemands trees = TreeDemands.in(space);
        return half.build(space.withDemands(trees.half(true)), UNBEATEN, random, effort)
                .flatMap(sums -> half.build(space.withDemands(trees.half(false)), UNBEATEN, random, effort)
                        .map(copies -> join(
                                space, sums.routes(), copies.routes(), sums.steps(), sums.steps() + copies.steps())));
    }

    /** The allreduce of so many steps that has these halves, with the copies later by some delay. */
    static PartialSchedule join(SearchSpace space, RouteTable sums, RouteTable copies, int delay, int steps) {
        RouteTable both = space.emptyTable();
        copies.forEach(route -> {
            route.shift(0, delay);
            both.write(route);
        });
        sums.forEach(route -> {
            route.setDemand(copies.demands() + route.demand());
            both.write(route);
        });
        return PartialSchedule.complete(space, both, steps);
    }
}
