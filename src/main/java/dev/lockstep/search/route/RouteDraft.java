package dev.lockstep.search.route;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genome.Draft;
import java.util.SplittableRandom;

/** Routes over a fixed number of base steps. Its routes are never changed: operators work on copies. */
final class RouteDraft implements Draft {
    private static final int[] NO_LIMITS = {};

    private final Routes routes;
    private final int baseSteps;
    private final int[] mostHops;
    private final int unplaced;
    private final int shortfall;

    private RouteDraft(Routes routes, int baseSteps, int[] mostHops, int fewest) {
        this.routes = routes;
        this.baseSteps = baseSteps;
        this.mostHops = mostHops;
        unplaced = routes.countUnplaced();
        shortfall = fewest < 0 ? unplaced : fewest;
    }

    static RouteDraft of(Routes routes, int baseSteps) {
        return new RouteDraft(routes, baseSteps, NO_LIMITS, -1);
    }

    RouteDraft with(Routes other) {
        return new RouteDraft(other, baseSteps, mostHops, -1);
    }

    /** A draft whose local search keeps demands of more than so many hops out of each step. */
    RouteDraft limited(Routes other, int[] hops) {
        return new RouteDraft(other, baseSteps, hops, -1);
    }

    Routes routes() {
        return routes;
    }

    Genes genes() {
        return routes.genes();
    }

    int baseSteps() {
        return baseSteps;
    }

    int[] mostHops() {
        return mostHops;
    }

    @Override
    public int steps() {
        return baseSteps * genes().quotient().index();
    }

    @Override
    public int unplaced() {
        return unplaced;
    }

    @Override
    public int shortfall() {
        return shortfall;
    }

    @Override
    public Schedule schedule() {
        return new Schedule(genes().instance().problem(), Unfolding.transfers(unfolded().routes, steps()));
    }

    /** The same placements without the symmetry. */
    RouteDraft unfolded() {
        return genes().quotient().isPlain() ? this : of(Unfolding.unfold(routes, baseSteps), steps());
    }

    /** Drops empty steps. Only for a draft whose routes nobody else has seen. */
    RouteDraft compacted() {
        int used = Steps.compact(routes, baseSteps);
        return used == baseSteps ? this : of(routes, used);
    }

    /** The outcome of local search in at most so many base steps. */
    RouteDraft searched(int mostBaseSteps, SplittableRandom random, Effort effort) {
        Routes moved = routes.copy();
        int kept = Math.min(baseSteps, mostBaseSteps);
        int[] limits = kept == baseSteps ? mostHops : NO_LIMITS;
        if (kept < baseSteps) {
            Steps.cut(moved, baseSteps, kept, random);
        }
        effort.spend(2_000 + 25L * moved.room() + 2L * genes().quotient().resources() * kept);
        if (effort.exhausted()) {
            return new RouteDraft(moved, kept, limits, kept == baseSteps ? shortfall : -1);
        }
        EjectionSearch search = new EjectionSearch(moved, kept, limits, random);
        search.run(effort);
        return new RouteDraft(
                moved,
                kept,
                limits,
                search.hopeless() ? genes().instance().demands().count() : search.fewest());
    }
}
