package dev.lockstep.search.kernel;

import dev.lockstep.schedule.Effort;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;

/** A way to build a complete schedule from nothing. Each gives a first schedule, and seeds for the population. */
@FunctionalInterface
public interface Construction {
    /** No schedule is known yet. */
    int UNBEATEN = Integer.MAX_VALUE;

    /**
     * A complete schedule in a space without symmetry. It is empty if the construction does not suit the problem, runs out
     * of effort, or knows that it cannot take fewer steps than {@code toBeat}.
     */
    Optional<PartialSchedule> build(SearchSpace space, int toBeat, SplittableRandom random, Effort effort);

    /**
     * The shortest of some constructions, tried in order until one takes only {@code minSteps} or the effort is spent. The
     * first wins a tie. One of them must suit every problem.
     */
    static PartialSchedule shortest(
            List<Construction> constructions, SearchSpace space, int minSteps, SplittableRandom random, Effort effort) {
        PartialSchedule best = null;
        for (Construction construction : constructions) {
            int toBeat = best == null ? UNBEATEN : best.steps();
            if (best != null && (toBeat <= minSteps || effort.exhausted())) {
                break;
            }
            best = construction
                    .build(space, toBeat, random, effort)
                    .filter(built -> built.steps() < toBeat)
                    .orElse(best);
        }
        return Objects.requireNonNull(best);
    }
}
