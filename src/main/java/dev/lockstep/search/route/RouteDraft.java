package dev.lockstep.search.route;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genome.Draft;
import java.util.SplittableRandom;

/** Routes over a fixed number of base steps. Its routes are never changed: operators work on copies. */
final class RouteDraft implements Draft {
    private static final int[] NO_LIMITS = {};
    private static final int UNTRIED = -1;

    private final Routes routes;
    private final int baseSteps;
    private final int[] mostHops;
    private final int unplaced;
    /** The fewest demands that its local search left unplaced, or {@link #UNTRIED}. */
    private final int fewest;

    private RouteDraft(Routes routes, int baseSteps, int[] mostHops, int fewest) {
        this.routes = routes;
        this.baseSteps = baseSteps;
        this.mostHops = mostHops;
        unplaced = routes.countUnplaced();
        this.fewest = fewest;
    }

    static RouteDraft of(Routes routes, int baseSteps) {
        return new RouteDraft(routes, baseSteps, NO_LIMITS, UNTRIED);
    }

    RouteDraft with(Routes other) {
        return new RouteDraft(other, baseSteps, mostHops, UNTRIED);
    }

    /** A draft whose local search keeps demands of more than so many hops out of each step. */
    RouteDraft limited(Routes other, int[] hops) {
        return new RouteDraft(other, baseSteps, hops, UNTRIED);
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
        return fewest == UNTRIED ? unplaced : fewest;
    }

    @Override
    public boolean confined() {
        return !genes().quotient().isPlain();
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

    /** After a local search that fell short: the draft with twice the room that its unplaced demands would take. */
    RouteDraft relaxed(int mostBaseSteps) {
        if (fewest <= 0 || mostBaseSteps <= baseSteps) {
            return this;
        }
        double more = Math.ceil(2.0 * fewest / routes.demands() * baseSteps);
        return of(routes, (int) Math.min(mostBaseSteps, baseSteps + more));
    }

    /** The outcome of local search in at most so many base steps. */
    RouteDraft searched(int mostBaseSteps, SplittableRandom random, Effort effort) {
        Routes moved = routes.copy();
        int kept = Math.min(baseSteps, mostBaseSteps);
        int[] limits = kept == baseSteps ? mostHops : NO_LIMITS;
        if (kept < baseSteps) {
            Steps.cut(moved, baseSteps, kept, random);
        } else if (fewest > 0 && moved.anyPinned()) {
            Pins.loosen(moved, kept, random, effort);
        }
        effort.spend(2_000 + 25L * moved.room() + 2L * genes().quotient().resources() * kept);
        if (effort.exhausted()) {
            return new RouteDraft(moved, kept, limits, kept == baseSteps ? fewest : UNTRIED);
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
