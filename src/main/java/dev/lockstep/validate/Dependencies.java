package dev.lockstep.validate;

import static java.util.Objects.requireNonNull;

import dev.lockstep.validate.Findings.Detail;
import dev.lockstep.validate.Violation.Kind;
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
final class Dependencies {
    private static final int MAX_NAMED = 16;

    /** A virtual channel of a channel. */
    private static final class Buffer {
        final int channel;
        final int vc;
        /** The buffers waited for from here, each with the first transfer that does so. */
        final Map<Buffer, Integer> next = new LinkedHashMap<>(4);

        int waiters;

        Buffer(int channel, int vc) {
            this.channel = channel;
            this.vc = vc;
        }
    }

    private final Ledger ledger;
    private final Map<Long, Buffer> buffers = new LinkedHashMap<>();

    Dependencies(Ledger ledger) {
        this.ledger = ledger;
    }

    void add(int heldChannel, int heldVc, int wantedChannel, int wantedVc, int transfer) {
        Buffer held = buffer(heldChannel, heldVc);
        Buffer wanted = buffer(wantedChannel, wantedVc);
        if (!held.next.containsKey(wanted)) {
            held.next.put(wanted, transfer);
            wanted.waiters++;
        }
    }

    void reportCycle(Findings findings) {
        peel();
        Map<Buffer, Buffer> before = new LinkedHashMap<>();
        for (Buffer buffer : buffers.values()) {
            if (buffer.waiters > 0) {
                buffer.next.keySet().forEach(wanted -> before.putIfAbsent(wanted, buffer));
            }
        }
        if (!before.isEmpty()) {
            findings.add(Kind.DEADLOCK, Findings.NO_STEP, () -> describe(cycle(before)));
        }
    }

    private Buffer buffer(int channel, int vc) {
        return buffers.computeIfAbsent(
                (long) vc * ledger.network().channels() + channel, unused -> new Buffer(channel, vc));
    }

    private void peel() {
        Deque<Buffer> free = new ArrayDeque<>();
        buffers.values().stream().filter(buffer -> buffer.waiters == 0).forEach(free::add);
        while (!free.isEmpty()) {
            for (Buffer wanted : free.remove().next.keySet()) {
                if (--wanted.waiters == 0) {
                    free.add(wanted);
                }
            }
        }
    }

    private static List<Buffer> cycle(Map<Buffer, Buffer> before) {
        List<Buffer> walk = new ArrayList<>();
        Set<Buffer> seen = new HashSet<>();
        Buffer buffer = before.keySet().iterator().next();
        while (seen.add(buffer)) {
            walk.add(buffer);
            buffer = requireNonNull(before.get(buffer));
        }
        List<Buffer> cycle = walk.subList(walk.indexOf(buffer), walk.size());
        Collections.reverse(cycle);
        return cycle;
    }

    private Detail describe(List<Buffer> cycle) {
        List<Integer> transfers = new ArrayList<>();
        StringJoiner waits = new StringJoiner("; ");
        for (int i = 0; i < cycle.size(); i++) {
            Buffer wanted = cycle.get((i + 1) % cycle.size());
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

    private String name(Buffer buffer) {
        return ledger.network().describe(buffer.channel) + " VC " + buffer.vc;
    }
}
