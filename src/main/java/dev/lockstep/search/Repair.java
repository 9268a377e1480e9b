package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.genetic.CandidateEvaluator;
import dev.lockstep.search.genetic.Incumbent;
import dev.lockstep.search.genetic.SearchContext;
import dev.lockstep.search.kernel.EjectionSearch;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Penalties;
import dev.lockstep.search.kernel.SearchState;
import dev.lockstep.search.kernel.Tuning;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Completes the routes that are left of an earlier schedule, with few changes and then in few steps. The routes are pinned,
 * so the local search evicts one only for a demand that has long found no other place. No population is needed, since the
 * schedule is to stay where it is.
 */
final class Repair {
    private static final Tuning.Repairs REPAIRS = TUNING.repair();

    private final Heuristics heuristics;
    private final Schedule earlier;
    private final SplittableRandom random;
    private final PartialSchedule kept;
    private final long maxChanges;

    Repair(Heuristics heuristics, Schedule earlier, SplittableRandom random) {
        this.heuristics = heuristics;
        this.earlier = earlier;
        this.random = random;
        PartialSchedule read = heuristics.read(earlier);
        BitSet pins = new BitSet();
        read.routes().forEach(route -> pins.set(route.demand()));
        kept = read.withPenalties(Penalties.pinning(pins));
        long broken = earlier.steps().stream()
                .flatMap(List::stream)
                .filter(this::isBroken)
                .count();
        maxChanges = Math.max(REPAIRS.changesPerBreak() * broken, earlier.transfers() / REPAIRS.transfersPerChange());
    }

    private boolean isBroken(Transfer transfer) {
        Network network = heuristics.space().network();
        return IntStream.range(0, transfer.hops())
                .anyMatch(hop -> network.channel(transfer.node(hop), transfer.node(hop + 1)) < 0);
    }

    PartialSchedule kept() {
        return kept;
    }

    /** A complete schedule with every kept route, if that takes no search. */
    Optional<PartialSchedule> extend(boolean stateFits, BooleanSupplier stop) {
        return heuristics
                .extend(kept, random, stop)
                .or(() -> stateFits ? Optional.of(new SearchState(kept).result(0)) : Optional.empty())
                .filter(PartialSchedule::isComplete);
    }

    /**
     * Searches at ever more steps, from some minimum to some maximum, until a schedule has few changes. If none has, it is
     * the one with the fewest among the first that were completed.
     */
    Optional<Incumbent> complete(int minSteps, int maxSteps, SearchContext context, BooleanSupplier stop) {
        List<Incumbent> found = new ArrayList<>();
        int first = Math.max(minSteps, kept.steps());
        for (int steps = first;
                steps <= maxSteps && found.size() <= REPAIRS.tries() && !stop.getAsBoolean();
                steps += 1 + (steps - first) / 2) {
            Optional<Incumbent> closest = heuristics.lengthen(kept, steps).stream()
                    .flatMap(longer -> closest(longer, longer.steps(), context, stop).stream())
                    .min(Comparator.comparingInt(this::changes));
            if (closest.isPresent() && changes(closest.get()) <= maxChanges) {
                return closest;
            }
            closest.ifPresent(found::add);
        }
        return found.stream().min(Comparator.comparingInt(this::changes));
    }

    /** Takes one step away at a time, for as long as the changes stay few and the budget allows. */
    void shorten(SearchContext context, BooleanSupplier hasBudget) {
        long allowed = Math.max(maxChanges, changes(context.best()));
        for (int failures = 0;
                failures < REPAIRS.tries() && context.best().steps() > context.goal() && hasBudget.getAsBoolean(); ) {
            Optional<Incumbent> shorter = closest(
                            context.best().routes(), context.best().steps() - 1, context, context.run()::stopped)
                    .filter(candidate -> changes(candidate) <= allowed);
            shorter.ifPresent(context::offer);
            failures = shorter.isPresent() ? 0 : failures + 1;
            context.run().countGeneration(REPAIRS.effort());
        }
    }

    /**
     * Of the searches that one effort pays for, the complete schedule that has kept the most pins. Every other search tries
     * other paths.
     */
    private Optional<Incumbent> closest(PartialSchedule start, int steps, SearchContext context, BooleanSupplier stop) {
        Effort effort = new Effort(REPAIRS.effort() + REPAIRS.setups() * EjectionSearch.setupWork(start), stop);
        PartialSchedule best = null;
        for (int i = 0; i < REPAIRS.restarts() && !effort.exhausted(); i++) {
            PartialSchedule from =
                    i % 2 == 0 ? start : start.in(start.space().withRule(heuristics.mutateRule(start, random)));
            PartialSchedule result = EjectionSearch.improve(from, steps, random, effort);
            if (result.isComplete()
                    && (best == null
                            || result.penalties().pinCount() > best.penalties().pinCount())) {
                best = result;
            }
        }
        return best == null
                ? Optional.empty()
                : CandidateEvaluator.evaluate(best, context.best().vcs());
    }

    private int changes(Incumbent candidate) {
        return candidate.schedule().changesFrom(earlier);
    }
}
