package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.RouterWiring.PORT_RANGE;
import static dev.lockstep.simulate.engine.RouterWiring.VC_BITS;
import static dev.lockstep.simulate.engine.WormSegments.IN;
import static dev.lockstep.simulate.engine.WormSegments.INPUT;
import static dev.lockstep.simulate.engine.WormSegments.NEXT_WAITER;
import static dev.lockstep.simulate.engine.WormSegments.NONE;
import static dev.lockstep.simulate.engine.WormSegments.OUT;
import static dev.lockstep.simulate.engine.WormSegments.OUT_VC;
import static dev.lockstep.simulate.engine.WormSegments.REQUEST;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives virtual channels to heads by one iteration of iSLIP. A head asks for one wire only, so each wire is allocated
 * on its own, and only in a cycle in which it gained a head or a free virtual channel: a blocked head costs nothing.
 */
final class VcAllocator {
    private static final int POINTER_MASK = (PORT_RANGE << VC_BITS) - 1;

    private final RouterWiring wiring;
    private final WormSegments segments;
    private final int vcs;

    /** By wire: a bit for each free virtual channel. */
    private final long[] free;

    /** By wire: the first of the heads that wait for it. */
    private final int[] waiters;

    /** By wire and virtual channel: its round-robin pointer as an output, and as an input. */
    private final int[] grantPointer;

    private final int[] acceptPointer;
    private final IntList changed = new IntList();
    private final int[] listed;

    VcAllocator(RouterWiring wiring, WormSegments segments) {
        this.wiring = wiring;
        this.segments = segments;
        vcs = wiring.vcs();
        free = new long[wiring.wires()];
        Arrays.fill(free, -1L >>> (Long.SIZE - vcs));
        waiters = new int[wiring.wires()];
        grantPointer = new int[wiring.wires() * vcs];
        acceptPointer = new int[wiring.wires() * vcs];
        listed = new int[wiring.wires()];
    }

    void request(int segment, int request) {
        int wire = VcRequest.wire(request);
        segments.set(segment, REQUEST, request);
        segments.set(segment, OUT_VC, -1);
        segments.set(segment, NEXT_WAITER, waiters[wire]);
        waiters[wire] = segment;
        markChanged(wire, 1);
    }

    void release(int wire, int vc) {
        free[wire] |= 1L << vc;
        markChanged(wire, -waiters[wire] >>> 31);
    }

    /** Takes an injection port's first free virtual channel after the one used last, or returns -1. */
    int allocateInjectionVc(int port) {
        if (free[port] == 0) {
            return -1;
        }
        int vc = firstFrom(grantPointer[port * vcs], free[port]);
        grantPointer[port * vcs] = vc + 1;
        free[port] &= ~(1L << vc);
        return vc;
    }

    /** Runs one cycle, and lists the heads that won. Their {@code OUT} and {@code OUT_VC} say what they won. */
    void allocate(IntList winners) {
        int[] wires = changed.items;
        int kept = 0;
        for (int i = 0; i < changed.size; i++) {
            int wire = wires[i];
            int head = waiters[wire];
            listed[wire] = 0;
            if (segments.get(head, NEXT_WAITER) == NONE) {
                allocateToOnlyRequester(head, wire, winners);
            } else if (free[wire] != 0 && allocateAmongRequesters(wire, winners)) {
                listed[wire] = 1;
                wires[kept++] = wire;
            }
        }
        changed.size = kept;
    }

    /** The heads that wait for a virtual channel. */
    List<Integer> waiting() {
        List<Integer> heads = new ArrayList<>();
        for (int first : waiters) {
            for (int head = first; head != NONE; head = segments.get(head, NEXT_WAITER)) {
                heads.add(head);
            }
        }
        return heads;
    }

    void resetPointers(int wire) {
        Arrays.fill(grantPointer, wire * vcs, (wire + 1) * vcs, 0);
        Arrays.fill(acceptPointer, wire * vcs, (wire + 1) * vcs, 0);
    }

    /**
     * Lists a wire, if {@code condition} is 1 and it is not listed yet. That is hard to predict, so there is no branch.
     */
    private void markChanged(int wire, int condition) {
        changed.reserve(1)[changed.size] = wire;
        changed.size += condition & ~listed[wire];
        listed[wire] |= condition;
    }

    /** The usual case: one head gets every grant, and accepts the first from its pointer on. */
    private void allocateToOnlyRequester(int head, int wire, IntList winners) {
        long grants = free[wire] & VcRequest.vcs(segments.get(head, REQUEST));
        if (grants != 0) {
            int pointer = acceptPointer[inputVc(head)] - output(wire, 0);
            int start = pointer & (((pointer >>> VC_BITS) - 1) >> 31);
            assign(head, wire, firstFrom(start, grants));
            waiters[wire] = NONE;
            winners.add(head);
        }
    }

    /** Tells whether a head that lost may win in the next cycle. */
    private boolean allocateAmongRequesters(int wire, IntList winners) {
        int before = winners.size;
        for (long grants = free[wire]; grants != 0; grants &= grants - 1) {
            grant(wire, Long.numberOfTrailingZeros(grants));
        }
        accept(wire, winners);
        return winners.size > before && waiters[wire] != NONE && free[wire] != 0;
    }

    private static int firstFrom(int start, long bits) {
        return (Long.numberOfTrailingZeros(Long.rotateRight(bits, start)) + start) & RouterWiring.VC_MASK;
    }

    /** A free virtual channel grants one request. The head keeps the grant that is nearest to its accept pointer. */
    private void grant(int wire, int vc) {
        int pointer = grantPointer[wire * vcs + vc];
        int chosen = NONE;
        int nearest = Integer.MAX_VALUE;
        for (int head = waiters[wire]; head != NONE; head = segments.get(head, NEXT_WAITER)) {
            int distance = (segments.get(head, INPUT) - pointer) & POINTER_MASK;
            if (distance < nearest && (VcRequest.vcs(segments.get(head, REQUEST)) >>> vc & 1) != 0) {
                nearest = distance;
                chosen = head;
            }
        }
        if (chosen != NONE
                && (segments.get(chosen, OUT_VC) < 0 || prefers(chosen, wire, vc, segments.get(chosen, OUT_VC)))) {
            segments.set(chosen, OUT_VC, vc);
        }
    }

    private boolean prefers(int head, int wire, int vc, int other) {
        int start = output(wire, 0) - acceptPointer[inputVc(head)];
        return ((start + vc) & POINTER_MASK) < ((start + other) & POINTER_MASK);
    }

    private void accept(int wire, IntList winners) {
        int stillWaiting = NONE;
        int head = waiters[wire];
        while (head != NONE) {
            int following = segments.get(head, NEXT_WAITER);
            int vc = segments.get(head, OUT_VC);
            if (vc < 0) {
                segments.set(head, NEXT_WAITER, stillWaiting);
                stillWaiting = head;
            } else {
                assign(head, wire, vc);
                winners.add(head);
            }
            head = following;
        }
        waiters[wire] = stillWaiting;
    }

    private void assign(int head, int wire, int vc) {
        free[wire] &= ~(1L << vc);
        grantPointer[wire * vcs + vc] = segments.get(head, INPUT) + 1;
        acceptPointer[inputVc(head)] = output(wire, vc) + 1;
        segments.set(head, OUT, wire);
        segments.set(head, OUT_VC, vc);
    }

    private int inputVc(int head) {
        return segments.get(head, IN) * vcs + (segments.get(head, INPUT) & RouterWiring.VC_MASK);
    }

    private int output(int wire, int vc) {
        return wiring.outputPort(wire) << VC_BITS | vc;
    }
}
