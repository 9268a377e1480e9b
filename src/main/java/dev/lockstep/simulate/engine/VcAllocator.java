package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.Fabric.PORT_RANGE;
import static dev.lockstep.simulate.engine.Fabric.VC_BITS;
import static dev.lockstep.simulate.engine.Segments.IN;
import static dev.lockstep.simulate.engine.Segments.INPUT;
import static dev.lockstep.simulate.engine.Segments.LINK;
import static dev.lockstep.simulate.engine.Segments.NONE;
import static dev.lockstep.simulate.engine.Segments.OUT;
import static dev.lockstep.simulate.engine.Segments.OUT_VC;
import static dev.lockstep.simulate.engine.Segments.WAITING;
import static dev.lockstep.simulate.engine.Segments.WANTED;

import java.util.Arrays;

/**
 * Gives virtual channels to heads by one iteration of iSLIP. A head asks for one wire only, so each wire is allocated
 * on its own, and only in a cycle in which it gained a head or a free virtual channel: a blocked head costs nothing.
 */
final class VcAllocator {
    private static final int ROUND = (PORT_RANGE << VC_BITS) - 1;

    private final Fabric fabric;
    private final Segments segments;
    private final int vcs;

    /** By wire: a bit for each free virtual channel. */
    private final long[] free;

    /** By wire: the first of the heads that wait for it. */
    private final int[] waiters;

    /** By wire and virtual channel: where its round robin starts as an output, and as an input. */
    private final int[] grantPointer;

    private final int[] acceptPointer;
    private final IntList changed = new IntList();
    private final boolean[] isChanged;

    VcAllocator(Fabric fabric, Segments segments) {
        this.fabric = fabric;
        this.segments = segments;
        vcs = fabric.vcs();
        free = new long[fabric.wires()];
        Arrays.fill(free, -1L >>> (Long.SIZE - vcs));
        waiters = new int[fabric.wires()];
        grantPointer = new int[fabric.wires() * vcs];
        acceptPointer = new int[fabric.wires() * vcs];
        isChanged = new boolean[fabric.wires()];
    }

    void request(int segment, int request) {
        int wire = Request.wire(request);
        int[] route = segments.route;
        route[segment + WANTED] = request;
        route[segment + WAITING] = 1;
        route[segment + OUT_VC] = -1;
        route[segment + LINK] = waiters[wire];
        waiters[wire] = segment;
        markChanged(wire);
    }

    void release(int wire, int vc) {
        free[wire] |= 1L << vc;
        if (waiters[wire] != NONE) {
            markChanged(wire);
        }
    }

    /** Takes an injection port's first free virtual channel after the one used last, or returns -1. */
    int takeNext(int port) {
        if (free[port] == 0) {
            return -1;
        }
        int start = grantPointer[port * vcs];
        int vc = (Long.numberOfTrailingZeros(Long.rotateRight(free[port], start)) + start) & Fabric.VC_MASK;
        grantPointer[port * vcs] = vc + 1;
        free[port] &= ~(1L << vc);
        return vc;
    }

    /** Runs one cycle, and lists the heads that won. Their {@code OUT} and {@code OUT_VC} say what. */
    void allocate(IntList winners) {
        int[] wires = changed.items;
        int kept = 0;
        for (int i = 0; i < changed.size; i++) {
            int wire = wires[i];
            int before = winners.size;
            for (long offers = free[wire]; offers != 0; offers &= offers - 1) {
                offer(wire, Long.numberOfTrailingZeros(offers));
            }
            acceptOffers(wire, winners);
            isChanged[wire] = winners.size > before && waiters[wire] != NONE && free[wire] != 0;
            if (isChanged[wire]) {
                wires[kept++] = wire;
            }
        }
        changed.size = kept;
    }

    void resetPointers(int wire) {
        Arrays.fill(grantPointer, wire * vcs, (wire + 1) * vcs, 0);
        Arrays.fill(acceptPointer, wire * vcs, (wire + 1) * vcs, 0);
    }

    private void markChanged(int wire) {
        if (!isChanged[wire]) {
            isChanged[wire] = true;
            changed.add(wire);
        }
    }

    /** A free virtual channel picks a head, which keeps the offer if it is its best so far. */
    private void offer(int wire, int vc) {
        int[] route = segments.route;
        int pointer = grantPointer[wire * vcs + vc];
        int chosen = NONE;
        int nearest = Integer.MAX_VALUE;
        for (int head = waiters[wire]; head != NONE; head = route[head + LINK]) {
            int distance = (segments.flow[head + INPUT] - pointer) & ROUND;
            if (distance < nearest && (Request.vcs(route[head + WANTED]) >>> vc & 1) != 0) {
                nearest = distance;
                chosen = head;
            }
        }
        if (chosen != NONE && (route[chosen + OUT_VC] < 0 || prefers(chosen, wire, vc, route[chosen + OUT_VC]))) {
            route[chosen + OUT_VC] = vc;
        }
    }

    private boolean prefers(int head, int wire, int vc, int other) {
        int start = output(wire, 0) - acceptPointer[inputVc(head)];
        return ((start + vc) & ROUND) < ((start + other) & ROUND);
    }

    private void acceptOffers(int wire, IntList winners) {
        int[] route = segments.route;
        int stillWaiting = NONE;
        int head = waiters[wire];
        while (head != NONE) {
            int following = route[head + LINK];
            int vc = route[head + OUT_VC];
            if (vc < 0) {
                route[head + LINK] = stillWaiting;
                stillWaiting = head;
            } else {
                free[wire] &= ~(1L << vc);
                grantPointer[wire * vcs + vc] = segments.flow[head + INPUT] + 1;
                acceptPointer[inputVc(head)] = output(wire, vc) + 1;
                segments.flow[head + OUT] = wire;
                route[head + WAITING] = 0;
                winners.add(head);
            }
            head = following;
        }
        waiters[wire] = stillWaiting;
    }

    private int inputVc(int head) {
        return segments.flow[head + IN] * vcs + segments.vc(head);
    }

    private int output(int wire, int vc) {
        return fabric.outputPort(wire) << VC_BITS | vc;
    }
}
