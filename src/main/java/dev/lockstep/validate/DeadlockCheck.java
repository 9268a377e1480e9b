package dev.lockstep.validate;

import static java.util.Objects.requireNonNull;

import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Violation.Rule;
import dev.lockstep.validate.ViolationCollector.Detail;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Looks for a cycle in the channel dependency graph, which has an edge from each (channel, VC) that a worm may hold to
 * the one that it then waits for. Without barriers any two steps may overlap, so the schedule is safe under every
 * timing if this graph over all steps has no cycle. Repeatedly removing the vertices of in-degree 0, as in a
 * topological sort, leaves only vertices with a predecessor, and walking back from one closes a cycle: O(edges).
 */
final class DeadlockCheck {
    private static final int MAX_NAMED = 16;

    /** A virtual channel of a channel. */
    private static final class VirtualChannel {
        final int channel;
        final int vc;
        /** The virtual channels waited for from here, each with the first transfer that does so. */
        final Map<VirtualChannel, Integer> next = new LinkedHashMap<>(4);

        int inDegree;

        VirtualChannel(int channel, int vc) {
            this.channel = channel;
            this.vc = vc;
        }
    }

    private final TransferIndex index;
    private final Map<Long, VirtualChannel> vertices = new LinkedHashMap<>();

    DeadlockCheck(TransferIndex index) {
        this.index = index;
    }

    /** The graph of a valid schedule in cycles. A worm that states no virtual channel may hold any. */
    static DeadlockCheck ofWorms(TransferIndex index, HopIndex hops) {
        BitSet unstated = new BitSet();
        for (int number = 0; number < index.size(); number++) {
            for (int hop = 0; !index.transfer(number).hasVcs() && hop < hops.hops(number); hop++) {
                unstated.set(hops.channel(number, hop));
            }
        }
        DeadlockCheck graph = new DeadlockCheck(index);
        for (int number = 0; number < index.size(); number++) {
            Transfer transfer = index.transfer(number);
            for (int hop = 1; hop < transfer.hops(); hop++) {
                int held = hops.channel(number, hop - 1);
                int wanted = hops.channel(number, hop);
                graph.add(
                        held,
                        unstated.get(held) ? 0 : transfer.vc(hop - 1),
                        wanted,
                        unstated.get(wanted) ? 0 : transfer.vc(hop),
                        number);
            }
        }
        return graph;
    }

    void add(int heldChannel, int heldVc, int wantedChannel, int wantedVc, int transfer) {
        VirtualChannel held = vertex(heldChannel, heldVc);
        VirtualChannel wanted = vertex(wantedChannel, wantedVc);
        if (!held.next.containsKey(wanted)) {
            held.next.put(wanted, transfer);
            wanted.inDegree++;
        }
    }

    boolean isAcyclic() {
        removeSources();
        return vertices.values().stream().allMatch(vertex -> vertex.inDegree == 0);
    }

    void reportCycle(ViolationCollector violations) {
        removeSources();
        Map<VirtualChannel, VirtualChannel> before = new LinkedHashMap<>();
        for (VirtualChannel vertex : vertices.values()) {
            if (vertex.inDegree > 0) {
                vertex.next.keySet().forEach(wanted -> before.putIfAbsent(wanted, vertex));
            }
        }
        if (!before.isEmpty()) {
            violations.add(Rule.DEADLOCK, ViolationCollector.NO_TIME, () -> describe(cycle(before)));
        }
    }

    private VirtualChannel vertex(int channel, int vc) {
        return vertices.computeIfAbsent(
                (long) vc * index.network().channels() + channel, unused -> new VirtualChannel(channel, vc));
    }

    private void removeSources() {
        Deque<VirtualChannel> free = new ArrayDeque<>();
        vertices.values().stream().filter(vertex -> vertex.inDegree == 0).forEach(free::add);
        while (!free.isEmpty()) {
            for (VirtualChannel wanted : free.remove().next.keySet()) {
                if (--wanted.inDegree == 0) {
                    free.add(wanted);
                }
            }
        }
    }

    private static List<VirtualChannel> cycle(Map<VirtualChannel, VirtualChannel> before) {
        List<VirtualChannel> walk = new ArrayList<>();
        Set<VirtualChannel> seen = new HashSet<>();
        VirtualChannel vertex = before.keySet().iterator().next();
        while (seen.add(vertex)) {
            walk.add(vertex);
            vertex = requireNonNull(before.get(vertex));
        }
        List<VirtualChannel> cycle = walk.subList(walk.indexOf(vertex), walk.size());
        Collections.reverse(cycle);
        return cycle;
    }

    private Detail describe(List<VirtualChannel> cycle) {
        List<Integer> transfers = new ArrayList<>();
        StringJoiner waits = new StringJoiner("; ");
        for (int i = 0; i < cycle.size(); i++) {
            VirtualChannel wanted = cycle.get((i + 1) % cycle.size());
            int transfer = requireNonNull(cycle.get(i).next.get(wanted));
            transfers.add(transfer);
            if (i < MAX_NAMED) {
                waits.add(index.describe(transfer) + " of " + index.timeName(index.start(transfer)) + " holds "
                        + name(cycle.get(i)) + " and waits for " + name(wanted));
            }
        }
        if (cycle.size() > MAX_NAMED) {
            waits.add("and " + (cycle.size() - MAX_NAMED) + " more");
        }
        return new Detail(
                "without barriers the worms can deadlock in a cycle of " + cycle.size() + " channels: " + waits,
                transfers,
                cycle.stream().map(vertex -> vertex.channel).toList(),
                List.of());
    }

    private String name(VirtualChannel vertex) {
        return index.network().describe(vertex.channel) + " VC " + vertex.vc;
    }
}
