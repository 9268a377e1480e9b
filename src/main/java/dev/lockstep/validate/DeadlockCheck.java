package dev.lockstep.validate;

import static java.util.Objects.requireNonNull;

import dev.lockstep.validate.Violation.Rule;
import dev.lockstep.validate.ViolationCollector.Detail;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The graph of which (channel, VC) a worm may hold while it waits for which. Without barriers any two steps may
 * overlap, so the schedule is safe under every timing if this graph over all steps has no cycle. Peeling off what
 * nothing waits for leaves only buffers with a predecessor, and walking back from one closes a cycle: O(edges).
 */
final class DeadlockCheck {
    private static final int MAX_NAMED = 16;

    /** A virtual channel of a channel. */
    private static final class VirtualChannel {
        final int channel;
        final int vc;
        /** The buffers waited for from here, each with the first transfer that does so. */
        final Map<VirtualChannel, Integer> next = new LinkedHashMap<>(4);

        int waiters;

        VirtualChannel(int channel, int vc) {
            this.channel = channel;
            this.vc = vc;
        }
    }

    private final TransferIndex ledger;
    private final Map<Long, VirtualChannel> buffers = new LinkedHashMap<>();

    DeadlockCheck(TransferIndex ledger) {
        this.ledger = ledger;
    }

    void add(int heldChannel, int heldVc, int wantedChannel, int wantedVc, int transfer) {
        VirtualChannel held = buffer(heldChannel, heldVc);
        VirtualChannel wanted = buffer(wantedChannel, wantedVc);
        if (!held.next.containsKey(wanted)) {
            held.next.put(wanted, transfer);
            wanted.waiters++;
        }
    }

    void reportCycle(ViolationCollector findings) {
        peel();
        Map<VirtualChannel, VirtualChannel> before = new LinkedHashMap<>();
        for (VirtualChannel buffer : buffers.values()) {
            if (buffer.waiters > 0) {
                buffer.next.keySet().forEach(wanted -> before.putIfAbsent(wanted, buffer));
            }
        }
        if (!before.isEmpty()) {
            findings.add(Rule.DEADLOCK, ViolationCollector.NO_STEP, () -> describe(cycle(before)));
        }
    }

    private VirtualChannel buffer(int channel, int vc) {
        return buffers.computeIfAbsent(
                (long) vc * ledger.network().channels() + channel, unused -> new VirtualChannel(channel, vc));
    }

    private void peel() {
        Deque<VirtualChannel> free = new ArrayDeque<>();
        buffers.values().stream().filter(buffer -> buffer.waiters == 0).forEach(free::add);
        while (!free.isEmpty()) {
            for (VirtualChannel wanted : free.remove().next.keySet()) {
                if (--wanted.waiters == 0) {
                    free.add(wanted);
                }
            }
        }
    }

    private static List<VirtualChannel> cycle(Map<VirtualChannel, VirtualChannel> before) {
        List<VirtualChannel> walk = new ArrayList<>();
        Set<VirtualChannel> seen = new HashSet<>();
        VirtualChannel buffer = before.keySet().iterator().next();
        while (seen.add(buffer)) {
            walk.add(buffer);
            buffer = requireNonNull(before.get(buffer));
        }
        List<VirtualChannel> cycle = walk.subList(walk.indexOf(buffer), walk.size());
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
                waits.add(ledger.describe(transfer) + " of " + ledger.stepName(ledger.step(transfer)) + " holds "
                        + name(cycle.get(i)) + " and waits for " + name(wanted));
            }
        }
        if (cycle.size() > MAX_NAMED) {
            waits.add("and " + (cycle.size() - MAX_NAMED) + " more");
        }
        return new Detail(
                "without barriers the worms can deadlock in a cycle of " + cycle.size() + " channels: " + waits,
                transfers,
                cycle.stream().map(buffer -> buffer.channel).toList(),
                List.of());
    }

    private String name(VirtualChannel buffer) {
        return ledger.network().describe(buffer.channel) + " VC " + buffer.vc;
    }
}
