package dev.lockstep.search.kernel;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Schedule;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/** What the genetic operators need to know of paths or of trees. They depend on nothing but their arguments. */
public interface Heuristics {
    /** The space in which a search begins. */
    SearchSpace space();

    /** A complete schedule in a space without symmetry: the best of the quick constructions. After the stop signal, it is completed in linear time. */
    PartialSchedule construct(SearchSpace space, SplittableRandom random, BooleanSupplier stop);

    /** A construction that uses the network's symmetry, and is worth its time only after a first schedule is known. */
    default Optional<Construction> symmetricConstruction() {
        return Optional.empty();
    }

    /** The constructions whose results differ enough from run to run to bring something new to a population. */
    default List<Construction> randomisedConstructions() {
        return List.of();
    }

    /** The routes that crossover and mutation treat as one with a placed demand's: its step, or its subtree. */
    BitSet block(PartialSchedule schedule, int demand);

    /** Other paths for a schedule's local search to try, at random. */
    RoutingRule mutateRule(PartialSchedule schedule, SplittableRandom random);

    /** The paths that a schedule's local search should try next in so many base steps, judged by what it has learnt. */
    RoutingRule adaptRule(PartialSchedule schedule, int baseSteps, SplittableRandom random, Effort effort);

    /** Paths that need fewer virtual channels than those of a rule, or as few. */
    RoutingRule restrictRule(RoutingRule rule, SplittableRandom random);

    /** A new complete schedule, after one whose paths could not be made free of deadlock. Its descendants keep its rule. */
    default PartialSchedule constructRestricted(PartialSchedule failed, SplittableRandom random, BooleanSupplier stop) {
        return construct(space().restrictedTo(restrictRule(failed.space().widestRule(), random)), random, stop);
    }

    /** The routes of a schedule that was made elsewhere, as far as they fit. */
    default PartialSchedule read(Schedule earlier) {
        return WarmStart.read(spaceOf(earlier), earlier);
    }

    /** The schedule after a random change to its demands, where these leave a choice. */
    default Optional<PartialSchedule> mutateDemands(PartialSchedule schedule, SplittableRandom random) {
        return Optional.empty();
    }

    /** The same after a small change that should help an unplaced demand. */
    default PartialSchedule adaptDemands(PartialSchedule schedule, SplittableRandom random) {
        return schedule;
    }

    /** The space in which the transfers of an earlier schedule can be read as routes. */
    default SearchSpace spaceOf(Schedule earlier) {
        return space();
    }

    /** The ways to give the routes of an earlier schedule more steps, the least disturbing first. */
    default List<PartialSchedule> lengthen(PartialSchedule schedule, int steps) {
        return List.of(schedule.lengthened(steps));
    }

    /** A complete schedule that keeps all these routes and adds the missing ones, if a construction can do that. */
    default Optional<PartialSchedule> extend(PartialSchedule schedule, SplittableRandom random, BooleanSupplier stop) {
        return Optional.empty();
    }

    /** A complete schedule without the transfers that it does not need. */
    default PartialSchedule prune(PartialSchedule complete) {
        return complete;
    }
}
