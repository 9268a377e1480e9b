package dev.lockstep.search.vc;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A graph of which buffer waits for which, that refuses any edge that would close a cycle. Only the first offer of an
 * edge costs a search, so the work follows the distinct turns of a schedule and not its transfers.
 */
final class AcyclicDependencies {
    private final Map<Integer, List<Integer>> successors = new HashMap<>();
    private final Map<Long, Boolean> verdicts = new HashMap<>();
    private final long buffers;

    AcyclicDependencies(int buffers) {
        this.buffers = buffers;
    }

    boolean offer(int held, int wanted) {
        return verdicts.computeIfAbsent(
                held * buffers + wanted,
                edge -> !reaches(wanted, held)
                        && successors
                                .computeIfAbsent(held, buffer -> new ArrayList<>())
                                .add(wanted));
    }

    private boolean reaches(int start, int goal) {
        BitSet seen = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(List.of(start));
        seen.set(start);
        while (!open.isEmpty() && !seen.get(goal)) {
            for (int next : successors.getOrDefault(open.pop(), List.of())) {
                if (!seen.get(next)) {
                    seen.set(next);
                    open.push(next);
                }
            }
        }
        return seen.get(goal);
    }
}
