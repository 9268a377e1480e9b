package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.Fabric.VC_BITS;
import static dev.lockstep.simulate.engine.Fabric.VC_MASK;
import static dev.lockstep.simulate.engine.Segments.CREDITS;
import static dev.lockstep.simulate.engine.Segments.FLITS;
import static dev.lockstep.simulate.engine.Segments.HOP;
import static dev.lockstep.simulate.engine.Segments.IN;
import static dev.lockstep.simulate.engine.Segments.LEFT;
import static dev.lockstep.simulate.engine.Segments.NEXT;
import static dev.lockstep.simulate.engine.Segments.NONE;
import static dev.lockstep.simulate.engine.Segments.OUT;
import static dev.lockstep.simulate.engine.Segments.OUT_VC;
import static dev.lockstep.simulate.engine.Segments.SOURCE;
import static dev.lockstep.simulate.engine.Segments.STRIDE;
import static dev.lockstep.simulate.engine.Segments.WORM;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A network of input-queued wormhole routers with credits, cycle by cycle. A cycle is {@link #arrive}, then any number
 * of {@link #start}, then {@link #decide}. Every decision reads the state after the arrivals and takes effect in a
 * later cycle, so the order of the work lists never shows. A cycle costs O(flits that ask to move).
 */
public final class Engine {
    /** The kinds of event, in an event's two low bits. Above them is a segment, a virtual channel or a worm. */
    private static final int ROUTED = 0;

    private static final int RELEASED = 1;
    private static final int DELIVERED = 2;

    private final Fabric fabric;
    private final Router router;
    private final Workload workload;
    private final @Nullable Probe probe;
    private final Segments segments = new Segments();
    private final VcAllocator vcs;
    private final SwitchAllocator crossbars;
    private final Links links;
    private final Wheel events;
    private final int longestDelay;

    /** By injection port: the worm that waits for one of its virtual channels, or -1. */
    private final int[] starting;

    private final IntList sending = new IntList();
    private final IntList moving = new IntList();
    private final IntList changed = new IntList();
    private final IntList heads = new IntList();
    private long now;
    private long lastMove = Long.MIN_VALUE / 2;
    private long lastRelease;
    private long crossings;
    private long wormsEjected;

    public Engine(Fabric fabric, Router router, Workload workload, @Nullable Probe probe) {
        this.fabric = fabric;
        this.router = router;
        this.workload = workload;
        this.probe = probe;
        vcs = new VcAllocator(fabric, segments);
        crossbars = new SwitchAllocator(fabric, segments);
        links = new Links(router, segments);
        longestDelay = Math.max(router.flitLag() + router.routingDelay(), router.creditLag() + Router.EJECTION);
        events = new Wheel(longestDelay);
        starting = new int[fabric.wires()];
        Arrays.fill(starting, -1);
    }

    public long now() {
        return now;
    }

    /** The last cycle in which a flit moved. */
    public long lastMove() {
        return lastMove;
    }

    /** The last cycle in which a tail's credit came back. */
    public long lastRelease() {
        return lastRelease;
    }

    /** Whether nothing is in flight, so that nothing will happen until a worm is started. Ask between cycles. */
    public boolean atRest() {
        return now > lastMove + longestDelay + 1;
    }

    /** Jumps over cycles in which the network is {@link #atRest}. */
    public void skipTo(long cycle) {
        now = cycle;
    }

    /** Puts a wire's round robins back at their start. */
    public void resetPointers(int wire) {
        vcs.resetPointers(wire);
        crossbars.resetPointers(wire);
    }

    /** The flits that have won their last switch. It costs a pass over the live segments. */
    public long flitsEjected() {
        long flits = wormsEjected * router.flits();
        for (int segment = STRIDE; segment < segments.end(); segment += STRIDE) {
            if (segments.flow[segment + LEFT] > 0 && segments.flow[segment + NEXT] == NONE) {
                flits += router.flits() - segments.flow[segment + LEFT];
            }
        }
        return flits;
    }

    /** How often a flit has set out from one router to another. */
    public long flitHops() {
        return crossings - flitsEjected();
    }

    /** A cycle of worms that will wait for each other for ever, or an empty list. */
    public List<Blocked> deadlock() {
        return new DeadlockFinder(segments, router).cycle();
    }

    /** Takes in the flits and credits of this cycle, reports the deliveries, and routes the heads. */
    public void arrive() {
        links.arrive(now, changed);
        for (int i = 0; i < changed.size; i++) {
            int segment = changed.items[i];
            if (segments.flow[segment + IN] == SOURCE) {
                sending.add(segment);
            } else {
                crossbars.request(segment);
            }
        }
        changed.size = 0;
        IntList due = events.at(now);
        if (due.size > 0) {
            handle(due);
        }
    }

    /** Gives an idle injection port a worm. Its head leaves as soon as the port has a free virtual channel. */
    public void start(int port, int worm) {
        int vc = vcs.takeNext(port);
        starting[port] = vc < 0 ? worm : -1;
        if (vc >= 0) {
            int source = segments.open(worm, -1, router.flits(), NONE, SOURCE, 0);
            segments.flow[source + FLITS] = router.flits();
            segments.flow[source + OUT] = port;
            extend(source, vc);
            sending.add(source);
        }
    }

    /** Moves the flits that can move, allocates virtual channels, and ends the cycle. */
    public void decide() {
        if (sending.size > 0) {
            inject();
        }
        if (crossbars.requests().size > 0) {
            cross();
        }
        allocateVcs();
        now++;
    }

    private void handle(IntList due) {
        for (int i = 0; i < due.size; i++) {
            int subject = due.items[i] >>> 2;
            switch (due.items[i] & 3) {
                case ROUTED -> heads.add(subject);
                case RELEASED -> release(subject >>> VC_BITS, subject & VC_MASK);
                default -> workload.delivered(subject);
            }
        }
        due.size = 0;
        if (heads.size > 1 && workload.routesInOrder()) {
            segments.sortByWorm(heads);
        }
        for (int i = 0; i < heads.size; i++) {
            int head = heads.items[i];
            int[] route = segments.route;
            vcs.request(head, workload.route(route[head + WORM], route[head + HOP], segments.flow[head + IN]));
        }
        heads.size = 0;
    }

    /** A port sends one tail a cycle, so no second release can reach it in the cycle in which it restarts. */
    private void release(int wire, int vc) {
        lastRelease = now;
        vcs.release(wire, vc);
        if (starting[wire] >= 0) {
            start(wire, starting[wire]);
        }
    }

    private void inject() {
        System.arraycopy(sending.items, 0, moving.reserve(sending.size), 0, sending.size);
        moving.size = sending.size;
        sending.size = 0;
        links.inject(now, moving, sending, changed, heads);
        finishMoves(Router.INJECTION);
        for (int i = 0; i < changed.size; i++) {
            int source = changed.items[i];
            if (segments.flow[source + LEFT] == 0) {
                workload.injected(segments.route[source + WORM], segments.flow[source + OUT]);
                segments.close(source);
            }
        }
        changed.size = 0;
    }

    private void cross() {
        crossbars.allocate(moving);
        crossings += moving.size;
        links.cross(now, moving, crossbars.requests(), changed, heads);
        finishMoves(router.flitLag());
        for (int i = 0; i < changed.size; i++) {
            int segment = changed.items[i];
            crossbars.withdraw(segment);
            if (segments.flow[segment + LEFT] == 0) {
                passTail(segment);
            }
        }
        changed.size = 0;
    }

    /** Shows the moves to the probe, and has the heads among them routed where they arrive. */
    private void finishMoves(int lag) {
        lastMove = now;
        for (int i = 0; probe != null && i < moving.size; i++) {
            int segment = moving.items[i];
            int flit = router.flits() - 1 - segments.flow[segment + LEFT];
            probe.moved(segments.route[segment + WORM], segments.route[segment + HOP], flit);
        }
        moving.size = 0;
        for (int i = 0; i < heads.size; i++) {
            int next = segments.flow[heads.items[i] + NEXT];
            if (next != NONE) {
                post(lag + router.routingDelay(), ROUTED, next);
            }
        }
        heads.size = 0;
    }

    private void passTail(int segment) {
        int in = segments.flow[segment + IN];
        int lag = fabric.isInjection(in) ? Router.INJECTION : router.creditLag();
        post(lag, RELEASED, in << VC_BITS | segments.vc(segment));
        if (segments.flow[segment + NEXT] == NONE) {
            int port = segments.flow[segment + OUT];
            post(Router.EJECTION, DELIVERED, segments.route[segment + WORM]);
            post(router.sinkLoop(), RELEASED, port << VC_BITS | segments.route[segment + OUT_VC]);
            wormsEjected++;
        }
        segments.close(segment);
    }

    private void allocateVcs() {
        vcs.allocate(heads);
        for (int i = 0; i < heads.size; i++) {
            int head = heads.items[i];
            if (fabric.isEjection(segments.flow[head + OUT])) {
                segments.flow[head + CREDITS] = links.sinkCredits();
            } else {
                extend(head, segments.route[head + OUT_VC]);
            }
            crossbars.request(head);
        }
        heads.size = 0;
    }

    /** Grows a worm into a virtual channel of the wire that leads on from its foremost segment. */
    private void extend(int segment, int vc) {
        int wire = segments.flow[segment + OUT];
        int worm = segments.route[segment + WORM];
        int hop = segments.route[segment + HOP] + 1;
        int next = segments.open(worm, hop, router.flits(), segment, wire, fabric.inputPort(wire) << VC_BITS | vc);
        segments.flow[segment + NEXT] = next;
        segments.flow[segment + CREDITS] = router.buffer();
    }

    private void post(int delay, int kind, int subject) {
        events.at(now + delay).add(subject << 2 | kind);
    }
}
