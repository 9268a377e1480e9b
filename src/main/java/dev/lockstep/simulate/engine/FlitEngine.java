package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.RouterWiring.VC_BITS;
import static dev.lockstep.simulate.engine.RouterWiring.VC_MASK;
import static dev.lockstep.simulate.engine.WormSegments.HOP;
import static dev.lockstep.simulate.engine.WormSegments.IN;
import static dev.lockstep.simulate.engine.WormSegments.INPUT;
import static dev.lockstep.simulate.engine.WormSegments.OUT;
import static dev.lockstep.simulate.engine.WormSegments.OUT_VC;
import static dev.lockstep.simulate.engine.WormSegments.WORM;

import dev.lockstep.schedule.RouterConfig;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A network of input-queued wormhole routers with credits, cycle by cycle. A cycle is {@link #beginCycle}, then any
 * number of {@link #inject}, then {@link #endCycle}. Every decision reads the state after the arrivals and takes effect
 * in a later cycle, so the result does not depend on the order of the work lists. Only heads, tails and worms that
 * share a port are handled one by one; all others move in {@link FlowControl}'s words. An idle router costs nothing.
 */
public final class FlitEngine {
    /** Worms shorter than this end before a period could be found and skipped. */
    private static final int MIN_FLITS_TO_SKIP = 256;

    private final RouterWiring wiring;
    private final LinkLatencies links;
    private final RouterConfig router;
    private final Workload workload;
    private final @Nullable FlitObserver observer;
    private final WormSegments segments = new WormSegments();
    private final FlowControl flow;
    private final VcAllocator vcAllocator;
    private final SwitchAllocator switchAllocator;
    private final PeriodicFlow periodicFlow;
    private final int maxDelay;

    /** Heads to route, virtual channels whose last credit returns, and worms' last segments, to deliver and to free. */
    private final TimingWheel routed;

    private final TimingWheel released;
    private final TimingWheel delivered;
    private final TimingWheel expired;

    /** By injection port: the worm that waits for one of its virtual channels, or -1. */
    private final int[] awaitingVc;

    private final IntList batch = new IntList();
    private final IntList tails = new IntList();
    private long now;
    private long lastMove = Long.MIN_VALUE / 2;
    private long lastRelease;

    /** The last cycle in which a worm began, won a virtual channel or sent a tail. */
    private long lastEvent;

    /** Equals {@link #lastEvent} once the flow since then has been skipped up to its next tail. */
    private long tailDueSince = -1;

    public FlitEngine(RouterWiring wiring, LinkLatencies links, Workload workload, @Nullable FlitObserver observer) {
        this.wiring = wiring;
        this.links = links;
        router = links.router();
        this.workload = workload;
        this.observer = observer;
        flow = new FlowControl(links);
        vcAllocator = new VcAllocator(wiring, segments);
        SwitchPorts ports = new SwitchPorts(wiring, segments, flow);
        HalfDuplexArbiter halfDuplex = wiring.halfDuplex() ? new HalfDuplexArbiter(wiring, segments, flow) : null;
        switchAllocator = wiring.vcs() <= 2 && halfDuplex == null
                ? new TwoVcAllocator(ports, flow)
                : new IslipAllocator(ports, flow, halfDuplex);
        periodicFlow = new PeriodicFlow(flow, switchAllocator);
        maxDelay = Math.max(
                links.slowest().flitLatency() + router.routingDelay(),
                flow.history().length() + 1);
        routed = new TimingWheel(maxDelay);
        released = new TimingWheel(maxDelay);
        delivered = new TimingWheel(maxDelay);
        expired = new TimingWheel(maxDelay);
        awaitingVc = new int[wiring.wires()];
        Arrays.fill(awaitingVc, -1);
    }

    /** Takes a wire and a number of flits. */
    @FunctionalInterface
    public interface HopVisitor {
        void visit(int wire, int flits);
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

    /** Whether nothing is in flight, so that nothing will happen until a worm is started. Call it between cycles. */
    public boolean isIdle() {
        return now > lastMove + maxDelay + 1;
    }

    /** Jumps over cycles in which the network is {@link #isIdle}. */
    public void skipTo(long cycle) {
        now = cycle;
    }

    /**
     * Jumps over cycles in which only body flits move, in a pattern that repeats, but not past a cycle. The state is
     * then exactly as if they had been run, except that the observer has not seen them. Call it between all cycles.
     */
    public void skipPeriodicFlow(long end) {
        if (now <= lastEvent + maxDelay
                || router.flits() < MIN_FLITS_TO_SKIP
                || tailDueSince == lastEvent
                || lastMove < now - 1) {
            return;
        }
        long period = periodicFlow.period(now, lastEvent, segments.words());
        if (period > 0 && routed.isEmpty()) {
            long periods = periodicFlow.skip((end - now) / period);
            tailDueSince = periods < (end - now) / period ? lastEvent : -1;
            now += periods * period;
            lastMove = now - 1;
        }
    }

    /** Resets the pointers of a wire's round-robin arbiters. */
    public void resetPointers(int wire) {
        vcAllocator.resetPointers(wire);
        switchAllocator.resetPointers(wire);
    }

    /** The flits that have won their last switch. */
    public long flitsEjected() {
        return flow.flitsEjected();
    }

    /** How often a flit has been sent from one router to another. */
    public long flitHops() {
        return flow.flitHops();
    }

    /** Reports the wire of each hop that has been routed, with the flits that have yet to take it. O(wires + segments). */
    public void forEachUnfinishedHop(HopVisitor visitor) {
        vcAllocator
                .waiting()
                .forEach(head ->
                        visitor.visit(VcRequest.wire(segments.get(head, WormSegments.REQUEST)), flow.flitsLeft(head)));
        IntList active = new IntList();
        flow.listActive(segments.words(), active);
        for (int i = 0; i < active.size; i++) {
            if (!flow.isSource(active.items[i])) {
                visitor.visit(segments.get(active.items[i], OUT), flow.flitsLeft(active.items[i]));
            }
        }
    }

    /** A cycle of worms that will wait for each other for ever, or an empty list. */
    public List<BlockedWorm> deadlock() {
        return new DeadlockFinder(
                        segments, vcAllocator.waiting(), head -> (flow.flitsLeft(head) - 1) / router.buffer() + 1)
                .cycle();
    }

    /** Frees the virtual channels whose last credit returns, reports the deliveries, and routes the heads. */
    public void beginCycle() {
        IntList ended = expired.at(now);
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
    public void inject(int port, int worm) {
        int vc = vcAllocator.allocateInjectionVc(port);
        awaitingVc[port] = vc < 0 ? worm : -1;
        if (vc >= 0) {
            lastEvent = now;
            int count = workload.hops(worm) + 2;
            int source = segments.allocate(count);
            flow.addWorm(source, source + count - 1, workload.flits(worm));
            segments.set(source, WORM, worm);
            segments.set(source, HOP, -1);
            segments.set(source, OUT, port);
            segments.set(source, OUT_VC, vc);
            extend(source);
            workload.departed(worm);
            routed.at(now + RouterConfig.INJECTION + router.routingDelay()).add(source);
        }
    }

    /** Moves the flits that can move, allocates virtual channels, and ends the cycle. */
    public void endCycle() {
        int words = segments.words();
        flow.request(words);
        switchAllocator.allocate(words);
        if (observer != null) {
            notifyObserver(observer, words);
        }
        if (flow.move(words, links.isUniform() ? routedAfter(router.linkLatency()) : batch, tails)) {
            lastMove = now;
        }
        while (batch.size > 0) {
            int segment = batch.items[--batch.size];
            routedAfter(links.of(segments.get(segment, OUT))).add(segment);
        }
        while (tails.size > 0) {
            onTailSent(tails.items[--tails.size]);
        }
        allocateVcs();
        now++;
    }

    /** The heads to route once they have crossed a link. */
    private IntList routedAfter(int latency) {
        return routed.at(now + router.flitLatency(latency) + router.routingDelay());
    }

    /** A port sends one tail a cycle, so no second release can reach it in the cycle in which it restarts. */
    private void release(IntList due) {
        while (due.size > 0) {
            int channel = due.items[--due.size];
            int wire = channel >>> VC_BITS;
            lastRelease = now;
            vcAllocator.release(wire, channel & VC_MASK);
            if (awaitingVc[wire] >= 0) {
                inject(wire, awaitingVc[wire]);
            }
        }
    }

    /** Route computation. Each head is given by the segment that it has just left. */
    private void route(IntList due) {
        if (workload.routesInOrder() && due.size > 1) {
            segments.sortByWorm(due);
        }
        for (int i = 0; i < due.size; i++) {
            int head = due.items[i] + 1;
            vcAllocator.request(
                    head, workload.route(segments.get(head, WORM), segments.get(head, HOP), segments.get(head, IN)));
        }
        due.size = 0;
    }

    private void notifyObserver(FlitObserver observer, int words) {
        batch.addBits(flow.moves(), words);
        while (batch.size > 0) {
            int segment = batch.items[--batch.size];
            int worm = segments.get(segment, WORM);
            observer.moved(worm, segments.get(segment, HOP), workload.flits(worm) - flow.flitsLeft(segment));
        }
    }

    private void onTailSent(int segment) {
        lastEvent = now;
        int hop = segments.get(segment, HOP);
        if (hop < 0) {
            workload.injected(segments.get(segment, WORM), segments.get(segment, OUT));
            return;
        }
        switchAllocator.remove(segment);
        released.at(now
                        + (hop == 0
                                ? RouterConfig.INJECTION
                                : router.creditLatency(links.of(segments.get(segment, IN)))))
                .add(segments.heldVc(segment));
        if (flow.isLast(segment)) {
            delivered.at(now + RouterConfig.EJECTION).add(segments.get(segment, WORM));
            released.at(now + router.ejectionCreditLoop())
                    .add(segments.get(segment, OUT) << VC_BITS | segments.get(segment, OUT_VC));
            expired.at(now + flow.history().length() + 1).add(segment);
        }
    }

    private void allocateVcs() {
        vcAllocator.allocate(batch);
        while (batch.size > 0) {
            int head = batch.items[--batch.size];
            lastEvent = now;
            if (!flow.isLast(head)) {
                extend(head);
                flow.setLatency(head, links.of(segments.get(head, OUT)));
            }
            switchAllocator.add(head);
            flow.activate(head);
        }
    }

    /** Extends a worm into the virtual channel that its foremost segment has won. */
    private void extend(int segment) {
        int wire = segments.get(segment, OUT);
        segments.set(segment + 1, WORM, segments.get(segment, WORM));
        segments.set(segment + 1, HOP, segments.get(segment, HOP) + 1);
        segments.set(segment + 1, IN, wire);
        segments.set(segment + 1, INPUT, wiring.inputPort(wire) << VC_BITS | segments.get(segment, OUT_VC));
    }
}
