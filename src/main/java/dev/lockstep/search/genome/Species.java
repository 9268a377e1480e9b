package dev.lockstep.search.genome;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Schedule;
import java.util.SplittableRandom;

/**
 * The operators of the genetic algorithm for one problem. They take only drafts of their own making, may be called
 * from many threads at once, and depend on nothing but their arguments.
 */
public interface Species {
    /** A complete draft, made quickly and greedily. */
    Draft construct(SplittableRandom random);

    /**
     * A draft that keeps every transfer of an earlier schedule that is still of use, and places what is missing in
     * further steps if need be, so it is complete. The schedule uses this problem's node ids but may cross channels
     * that have failed. Its descendants disturb the kept transfers as little as they can.
     */
    Draft adopt(Schedule earlier, SplittableRandom random);

    /** A newcomer that aims at so many steps and owes nothing to the population. It may be incomplete, or longer. */
    Draft sow(int steps, SplittableRandom random, Effort effort);

    /** The share of children that should be newcomers while the population makes no progress. */
    default double newcomerShare() {
        return 0.25;
    }

    /** The share of a long stale line's children that should be mutated. */
    default double mutationShare() {
        return 0.25;
    }

    /** Roughly the bytes that one local search over so many steps needs, and so also the work of setting it up. */
    default long footprint(int steps) {
        return 0;
    }

    /** The work that a slice of local search gets on top of its own, so that setting it up is a small part of it. */
    default long setupAllowance(int steps) {
        return 16 * footprint(steps);
    }

    /**
     * Local search: cuts the draft to at most so many steps, then places demands until complete or out of effort. A
     * shorter draft that has fallen short before may first be given some of those steps.
     */
    Draft improve(Draft draft, int steps, SplittableRandom random, Effort effort);

    /** A random change, to the placements or to the genes that steer the local search. */
    Draft mutate(Draft draft, SplittableRandom random);

    /** The first draft with whole steps or subtrees of the second grafted in. */
    Draft cross(Draft draft, Draft mate, SplittableRandom random);

    /** A change to a complete draft that, once {@link #improve} has completed it again, may save cycles. */
    Draft quicken(Draft draft, SplittableRandom random);

    /** A complete draft of no more steps, without the detours and useless transfers that it can do without. */
    Draft tidy(Draft draft, SplittableRandom random, Effort effort);

    /**
     * A complete draft turned to paths that need fewer virtual channels, after its own could not be made free of
     * deadlock. The result may be incomplete, and its descendants keep to such paths.
     */
    Draft restrain(Draft draft, SplittableRandom random);
}
