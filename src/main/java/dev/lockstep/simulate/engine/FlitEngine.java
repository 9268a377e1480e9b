package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.RouterWiring.VC_BITS;
import static dev.lockstep.simulate.engine.RouterWiring.VC_MASK;
import static dev.lockstep.simulate.engine.WormSegments.HOP;
import static dev.lockstep.simulate.engine.WormSegments.IN;
import static dev.lockstep.simulate.engine.WormSegments.INPUT;
import static dev.lockstep.simulate.engine.WormSegments.OUT;
import static dev.lockstep.simulate.engine.WormSegments.OUT_VC;
import static dev.lockstep.simulate.engine.WormSegments.WORM;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A network of input-queued wormhole routers with credits, cycle by cycle. A cycle is {@link #arrive}, then any number
 * of {@link #start}, then {@link #decide}. Every decision reads the state after the arrivals and takes effect in a
 * later cycle, so the order of the work lists never shows. Only heads, tails and worms that share a port are handled
 * one by one; all others move in {@link FlowControl}'s words. An idle router costs nothing.
 */
public final class FlitEngine {
    private final RouterWiring fabric;
    private final RouterConfig router;
    private final Workload workload;
    private final @Nullable FlitObserver probe;
    private final WormSegments segments = new WormSegments();
    private final FlowControl flow;
    private final VcAllocator vcs;
    private final SwitchAllocator crossbars;
    private final int longestDelay;

    /** Heads to route, virtual channels whose last credit returns, and worms' last segments, to deliver and to free. */
    private final TimingWheel routed;

    private final TimingWheel released;
    private final TimingWheel delivered;
    private final TimingWheel forgotten;

    /** By injection port: the worm that waits for one of its virtual channels, or -1. */
    private final int[] starting;

    private final IntList batch = new IntList();
    private final IntList tails = new IntList();
    private long now;
    private long lastMove = Long.MIN_VALUE / 2;
    private long lastRelease;

    public FlitEngine(RouterWiring fabric, RouterConfig router, Workload workload, @Nullable FlitObserver probe) {
        this.fabric = fabric;
        this.router = router;
        this.workload = workload;
        this.probe = probe;
        flow = new FlowControl(router);
        vcs = new VcAllocator(fabric, segments);
        SwitchPorts ports = new SwitchPorts(fabric, segments, flow);
        HalfDuplexArbiter turns = fabric.halfDuplex() ? new HalfDuplexArbiter(fabric, segments, flow) : null;
        crossbars = fabric.vcs() <= 2 && turns == null
                ? new TwoVcAllocator(ports, flow)
                : new IslipAllocator(ports, flow, turns);
        longestDelay = Math.max(router.flitLag() + router.routingDelay(), flow.memory() + 1);
        routed = new TimingWheel(longestDelay);
        released = new TimingWheel(longestDelay);
        delivered = new TimingWheel(longestDelay);
        forgotten = new TimingWheel(longestDelay);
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

    /** The flits that have won their last switch. */
    public long flitsEjected() {
        return flow.flitsEjected();
    }

    /** How often a flit has set out from one router to another. */
    public long flitHops() {
        return flow.flitHops();
    }

    /** A cycle of worms that will wait for each other for ever, or an empty list. */
    public List<BlockedWorm> deadlock() {
        return new DeadlockFinder(segments, vcs.waiting(), head -> (flow.left(head) - 1) / router.buffer() + 1).cycle();
    }

    /** Frees the virtual channels whose last credit returns, reports the deliveries, and routes the heads. */
    public void arrive() {
        IntList ended = forgotten.at(now);
        while (ended.size > 0) {
            segments.free(ended.items[--ended.size]);
        }
        release(released.at(now));
        IntList arrived = delivered.at(now);
        while (arrived.size > 0) {
            workload.delivered(arrived.items[--arrived.size]);
        }
        route(routed.at(now));
    }

    /** Gives an idle injection port a worm. Its head leaves as soon as the port has a free virtual channel. */
    public void start(int port, int worm) {
        int vc = vcs.takeNext(port);
        starting[port] = vc < 0 ? worm : -1;
        if (vc >= 0) {
            int count = workload.hops(worm) + 2;
            int source = segments.claim(count);
            flow.open(source, source + count - 1, workload.flits(worm));
            segments.set(source, WORM, worm);
            segments.set(source, HOP, -1);
            segments.set(source, OUT, port);
            segments.set(source, OUT_VC, vc);
            extend(source);
            routed.at(now + RouterConfig.INJECTION + router.routingDelay()).add(source);
        }
    }

    /** Moves the flits that can move, allocates virtual channels, and ends the cycle. */
    public void decide() {
        int words = segments.words();
        flow.request(words);
        crossbars.allocate(words);
        if (probe != null) {
            show(probe, words);
        }
        if (flow.move(words, routed.at(now + router.flitLag() + router.routingDelay()), tails)) {
            lastMove = now;
        }
        while (tails.size > 0) {
            passTail(tails.items[--tails.size]);
        }
        allocateVcs();
        now++;
    }

    /** A port sends one tail a cycle, so no second release can reach it in the cycle in which it restarts. */
    private void release(IntList due) {
        while (due.size > 0) {
            int channel = due.items[--due.size];
            int wire = channel >>> VC_BITS;
            lastRelease = now;
            vcs.release(wire, channel & VC_MASK);
            if (starting[wire] >= 0) {
                start(wire, starting[wire]);
            }
        }
    }

    /** Takes the segments that the heads have left. */
    private void route(IntList due) {
        if (workload.routesInOrder() && due.size > 1) {
            segments.sortByWorm(due);
        }
        for (int i = 0; i < due.size; i++) {
            int head = due.items[i] + 1;
            vcs.request(
                    head, workload.route(segments.get(head, WORM), segments.get(head, HOP), segments.get(head, IN)));
        }
        due.size = 0;
    }

    private void show(FlitObserver watcher, int words) {
        batch.addBits(flow.moves(), words);
        while (batch.size > 0) {
            int segment = batch.items[--batch.size];
            int worm = segments.get(segment, WORM);
            watcher.moved(worm, segments.get(segment, HOP), workload.flits(worm) - flow.left(segment));
        }
    }

    private void passTail(int segment) {
        int hop = segments.get(segment, HOP);
        if (hop < 0) {
            workload.injected(segments.get(segment, WORM), segments.get(segment, OUT));
            return;
        }
        crossbars.leave(segment);
        released.at(now + (hop == 0 ? RouterConfig.INJECTION : router.creditLag()))
                .add(segments.held(segment));
        if (flow.isLast(segment)) {
            delivered.at(now + RouterConfig.EJECTION).add(segments.get(segment, WORM));
            released.at(now + router.sinkLoop())
                    .add(segments.get(segment, OUT) << VC_BITS | segments.get(segment, OUT_VC));
            forgotten.at(now + flow.memory() + 1).add(segment);
        }
    }

    private void allocateVcs() {
        vcs.allocate(batch);
        while (batch.size > 0) {
            int head = batch.items[--batch.size];
            if (!flow.isLast(head)) {
                extend(head);
            }
            crossbars.join(head);
            flow.activate(head);
        }
    }

    /** Grows a worm into the virtual channel that its foremost segment has won. */
    private void extend(int segment) {
        int wire = segments.get(segment, OUT);
        segments.set(segment + 1, WORM, segments.get(segment, WORM));
        segments.set(segment + 1, HOP, segments.get(segment, HOP) + 1);
        segments.set(segment + 1, IN, wire);
        segments.set(segment + 1, INPUT, fabric.inputPort(wire) << VC_BITS | segments.get(segment, OUT_VC));
    }
}
