package dev.lockstep.search.path;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.EjectionSearch;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Penalties;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.SearchSpace;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The greedy constructions for private chunks. Each demand in turn takes a shortest path at the earliest time it is free. */
enum FirstFitConstruction implements Construction {
    /** The longest demand first, over the least loaded channels. */
    LONGEST_FIRST,

    /**
     * For switched networks: one cyclic shift of the ranks after another, with each choice of a channel made by the next
     * digit of the receiver's rank (destination-mod-k routing).
     */
    BY_SHIFTS;

    /** The demands between two looks at the stop signal. */
    private static final int POLL = 256;

    @Override
    public Optional<PartialSchedule> build(SearchSpace space, int toBeat, SplittableRandom random, Effort effort) {
        boolean suits = this == LONGEST_FIRST
                || space.network().terminals() < space.network().nodes();
        return suits
                ? Optional.of(extend(space, space.emptyTable(), Penalties.NONE, random, effort))
                : Optional.empty();
    }

    /** Adds the demands that a table of routes without conflicts lacks. */
    PartialSchedule extend(
            SearchSpace space, RouteTable kept, Penalties penalties, SplittableRandom random, Effort effort) {
        PathDemands demands = PathDemands.in(space);
        IntStream missing = IntStream.range(0, demands.count()).filter(demand -> !kept.has(demand));
        int[] order = this == LONGEST_FIRST
                ? EjectionSearch.byPriority(space, missing, random)
                : byShift(demands, missing, space.network().terminals());
        FirstFit fit = new FirstFit(space, kept, this == BY_SHIFTS, random);
        boolean hurry = false;
        for (int i = 0; i < order.length; i++) {
            hurry = hurry || (i % POLL == POLL - 1 && effort.stopped());
            fit.place(order[i], hurry);
        }
        // A copy lays the routes out in the order of the demands, in which every later pass reads them.
        return PartialSchedule.complete(space, fit.routes().copy(), fit.steps()).withPenalties(penalties);
    }

    private static int[] byShift(PathDemands demands, IntStream missing, int ranks) {
        return missing.mapToLong(demand ->
                        (long) Math.floorMod(demands.receiver(demand) - demands.sender(demand), ranks) << 32 | demand)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
    }
}
