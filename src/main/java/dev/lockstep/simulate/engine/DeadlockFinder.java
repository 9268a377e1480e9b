package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.RouterWiring.VC_BITS;
import static dev.lockstep.simulate.engine.WormSegments.HOP;
import static dev.lockstep.simulate.engine.WormSegments.WANTED;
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
 * Finds a deadlock in a snapshot, even while other worms still move. A worm whose head waits keeps the buffers that its
 * flits fill when they have all closed up behind the head. Heads are struck off while one of the virtual channels that
 * they may take is not kept by a remaining head; whoever is left can never move. O(live segments * virtual channels).
 */
final class DeadlockFinder {
    private final WormSegments segments;

    /** By virtual channel: the waiting head whose worm keeps it. */
    private final Map<Integer, Integer> keepers = new HashMap<>();

    private final Set<Integer> stuck = new HashSet<>();

    /** The span of a head is the number of buffers that its worm can fill. */
    DeadlockFinder(WormSegments segments, List<Integer> waiting, IntUnaryOperator span) {
        this.segments = segments;
        for (int head : waiting) {
            stuck.add(head);
            for (int behind = Math.min(span.applyAsInt(head), segments.get(head, HOP)) - 1; behind >= 0; behind--) {
                keepers.put(segments.held(head - behind), head);
            }
        }
    }

    /** The cycle that the lowest stuck worm leads into, from its own lowest worm on. */
    List<BlockedWorm> cycle() {
        strikeOff();
        Comparator<Integer> byWorm = Comparator.comparingInt(head -> segments.get(head, WORM));
        if (stuck.isEmpty()) {
            return List.of();
        }
        Set<Integer> visited = new LinkedHashSet<>();
        int head = Collections.min(stuck, byWorm);
        while (visited.add(head)) {
            head = Objects.requireNonNull(keepers.get(wanted(head).get(0)));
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

    private void strikeOff() {
        Map<Integer, List<Integer>> behind = new HashMap<>();
        Deque<Integer> moving = new ArrayDeque<>();
        for (int head : stuck) {
            for (int vc : wanted(head)) {
                Integer keeper = keepers.get(vc);
                if (keeper == null) {
                    moving.add(head);
                } else {
                    behind.computeIfAbsent(keeper, key -> new ArrayList<>()).add(head);
                }
            }
        }
        while (!moving.isEmpty()) {
            int head = moving.remove();
            if (stuck.remove(head)) {
                moving.addAll(behind.getOrDefault(head, List.of()));
            }
        }
    }

    private List<Integer> wanted(int head) {
        int request = segments.get(head, WANTED);
        List<Integer> vcs = new ArrayList<>();
        for (long bits = VcRequest.vcs(request); bits != 0; bits &= bits - 1) {
            vcs.add(VcRequest.wire(request) << VC_BITS | Long.numberOfTrailingZeros(bits));
        }
        return vcs;
    }
}
