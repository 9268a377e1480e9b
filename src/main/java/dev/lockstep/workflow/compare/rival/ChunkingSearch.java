package dev.lockstep.workflow.compare.rival;

import dev.lockstep.schedule.Effort;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fastest variant of an algorithm, and the segments in which to pipeline it. The segments double while that
 * gains time, and the two counts halfway to the best one's neighbours are then tried. A variant is dropped once its
 * busiest channel alone would take as long as the best so far.
 */
final class ChunkingSearch {
    /** A smaller gain than 0.2% is not pursued. */
    private static final double WORTHWHILE = 0.998;

    /** A plan, and the counts of segments that are still to be tried. */
    private static final class Candidate {
        final MessagePlan plan;
        final Deque<Integer> untried = new ArrayDeque<>(List.of(1));
        int bestSegments;
        long bestTime = Long.MAX_VALUE;
        boolean doubling = true;

        Candidate(MessagePlan plan) {
            this.plan = plan;
        }
    }

    private final List<Variant> unplanned;
    private final List<Candidate> candidates = new ArrayList<>();
    private @Nullable PlanRun best;

    ChunkingSearch(List<Variant> variants) {
        unplanned = new ArrayList<>(variants);
    }

    @Nullable
    PlanRun best() {
        return best;
    }

    /** Whether more effort could find a better one. */
    boolean isCutShort() {
        return !unplanned.isEmpty() || !candidates.isEmpty();
    }

    /** Searches on from where the last call stopped. */
    void run(Effort effort) {
        unplanned.removeIf(variant -> {
            MessagePlan plan = variant.plan(effort);
            if (plan.isRoutable() && plan.isFinished()) {
                candidates.add(new Candidate(plan));
            }
            return !plan.isRoutable() || plan.isFinished();
        });
        candidates.sort(Comparator.comparingDouble(candidate -> candidate.plan.busiestChannelTime()));
        for (boolean progress = true; progress; ) {
            progress = false;
            for (Candidate candidate : candidates) {
                progress |= isOpen(candidate) && tryNext(candidate, effort);
            }
            candidates.removeIf(candidate -> !isOpen(candidate));
        }
    }

    private boolean isOpen(Candidate candidate) {
        return !candidate.untried.isEmpty()
                && (best == null || candidate.plan.busiestChannelTime() < WORTHWHILE * best.time());
    }

    /** Whether the effort allowed it. */
    private boolean tryNext(Candidate candidate, Effort effort) {
        int segments = candidate.untried.element();
        Chunking chunking = candidate.plan.chunking(segments);
        boolean gained = false;
        if (chunking != null) {
            long cost = candidate.plan.cost(chunking);
            if (effort.exhausted() || cost > effort.left()) {
                return false;
            }
            effort.spend(cost);
            PlanRun run = new PlanRun(candidate.plan, chunking);
            if (best == null || run.time() < best.time()) {
                best = run;
            }
            gained = run.time() < WORTHWHILE * candidate.bestTime;
            if (gained && candidate.doubling) {
                // Each doubling gains at most about half as much as the last.
                boolean canWin = segments <= 2 || run.time() - 2 * (candidate.bestTime - run.time()) < best.time();
                candidate.bestSegments = segments;
                candidate.bestTime = run.time();
                if (canWin) {
                    candidate.untried.add(2 * segments);
                }
            }
        }
        candidate.untried.remove();
        if (candidate.doubling && !gained) {
            candidate.doubling = false;
            addHalfwayCounts(candidate);
        }
        return true;
    }

    private static void addHalfwayCounts(Candidate candidate) {
        if (candidate.bestSegments >= 4) {
            candidate.untried.add(3 * candidate.bestSegments / 4);
        }
        if (candidate.bestSegments >= 2) {
            candidate.untried.add(3 * candidate.bestSegments / 2);
        }
    }
}
