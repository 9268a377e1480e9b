package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.RouterWiring.VC_BITS;
import static dev.lockstep.simulate.engine.WormSegments.HOP;
import static dev.lockstep.simulate.engine.WormSegments.REQUEST;
import static dev.lockstep.simulate.engine.WormSegments.WORM;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/**
 * Finds a deadlock in a snapshot, even while other worms still move. A worm whose head is blocked holds the buffers
 * that its flits fill once they have all advanced as far as they can. The wait-for graph is reduced by removing each
 * head that may take a virtual channel that no remaining head holds. The heads that remain can never move. O(live
 * segments * virtual channels).
 */
final class DeadlockFinder {
    private final WormSegments segments;

    /** By virtual channel: the waiting head whose worm holds it. */
    private final Map<Integer, Integer> holders = new HashMap<>();

    private final Set<Integer> blocked = new HashSet<>();

    /** The span of a head is the number of buffers that its worm can fill. */
    DeadlockFinder(WormSegments segments, List<Integer> waiting, IntUnaryOperator span) {
        this.segments = segments;
        for (int head : waiting) {
            blocked.add(head);
            for (int behind = Math.min(span.applyAsInt(head), segments.get(head, HOP)) - 1; behind >= 0; behind--) {
                holders.put(segments.heldVc(head - behind), head);
            }
        }
    }

    /** The cycle reached from the lowest-numbered blocked worm, starting at the cycle's lowest-numbered worm. */
    List<BlockedWorm> cycle() {
        removeHeadsThatCanAdvance();
        Comparator<Integer> byWorm = Comparator.comparingInt(head -> segments.get(head, WORM));
        if (blocked.isEmpty()) {
            return List.of();
        }
        Set<Integer> visited = new LinkedHashSet<>();
        int head = Collections.min(blocked, byWorm);
        while (visited.add(head)) {
            head = Objects.requireNonNull(holders.get(wanted(head).get(0)));
        }
        List<Integer> walk = new ArrayList<>(visited);
        List<Integer> ring = walk.subList(walk.indexOf(head), walk.size());
        Collections.rotate(ring, -ring.indexOf(Collections.min(ring, byWorm)));
        List<BlockedWorm> cycle = new ArrayList<>();
        int held = wanted(ring.get(ring.size() - 1)).get(0);
        for (int member : ring) {
            int next = wanted(member).get(0);
            int worm = segments.get(member, WORM);
            cycle.add(new BlockedWorm(
                    worm,
                    held >>> VC_BITS,
                    held & RouterWiring.VC_MASK,
                    next >>> VC_BITS,
                    next & RouterWiring.VC_MASK));
            held = next;
        }
        return cycle;
    }

    private void removeHeadsThatCanAdvance() {
        Map<Integer, List<Integer>> behind = new HashMap<>();
        Deque<Integer> moving = new ArrayDeque<>();
        for (int head : blocked) {
            for (int vc : wanted(head)) {
                Integer holder = holders.get(vc);
                if (holder == null) {
                    moving.add(head);
                } else {
                    behind.computeIfAbsent(holder, key -> new ArrayList<>()).add(head);
                }
            }
        }
        while (!moving.isEmpty()) {
            int head = moving.remove();
            if (blocked.remove(head)) {
                moving.addAll(behind.getOrDefault(head, List.of()));
            }
        }
    }

    private List<Integer> wanted(int head) {
        int request = segments.get(head, REQUEST);
        List<Integer> vcs = new ArrayList<>();
        for (long bits = VcRequest.vcs(request); bits != 0; bits &= bits - 1) {
            vcs.add(VcRequest.wire(request) << VC_BITS | Long.numberOfTrailingZeros(bits));
        }
        return vcs;
    }
}
