package dev.lockstep.simulate;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.engine.EventQueue;
import dev.lockstep.simulate.engine.FlitEngine;
import dev.lockstep.simulate.engine.LinkLatencies;
import dev.lockstep.simulate.engine.RouterWiring;
import dev.lockstep.simulate.engine.VcRequest;
import dev.lockstep.simulate.engine.Workload;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a timed schedule, or steps that no barrier separates, through the engine, flit by flit, and models the terminals' injection and
 * ejection ports.
 *
 * <p>With a port per channel, each injection port has a queue of worms; otherwise a node's ports share the queue of its
 * first. A run that ends without deadlock leaves the engine in its initial state, so the next one is set up in O(nodes
 * + its hops).
 */
final class ScheduleWorkload implements Workload {
    private static final int NONE = -1;

    private final Model model;
    private final Collective collective;
    private final SimulationOptions options;
    private final RouterWiring wiring;
    private final FlitEngine engine;
    private final @Nullable TraceRecorder recorder;

    /** By wire: the ends of its queue, the worm that has the injection port, the worms bound for the ejection port. */
    private final int[] queueFirst;

    private final int[] queueLast;
    private final int[] occupants;
    private final int[] arriving;

    /** Queues to serve and, offset by the number of wires, ports whose start-up has elapsed. */
    private final EventQueue events = new EventQueue();

    /** Ejection ports that count a delivered worm until its last credit is back. */
    private final EventQueue draining = new EventQueue();

    /** The ports of a timed schedule. An ejection port counts as busy for as long as its worm would take alone. */
    private final LeastRecentlyTaken timedPorts;

    private WormTable worms;
    private SendTrigger trigger;

    /** By worm: the next in its queue, and later its ejection port. */
    private int[] nextOrEjectionPort = {};

    private int[] injectionPorts = {};
    private long startCycle;

    ScheduleWorkload(
            Schedule schedule, SimulationOptions options, LinkLatencies links, @Nullable TraceRecorder recorder) {
        this.options = options;
        this.recorder = recorder;
        model = schedule.model();
        collective = schedule.collective();
        wiring = new RouterWiring(schedule.network(), model.ports(), model.vcs(), model.duplex() == Duplex.HALF);
        engine = new FlitEngine(wiring, links, this, recorder == null ? null : this::record);
        queueFirst = new int[wiring.wires()];
        Arrays.fill(queueFirst, NONE);
        queueLast = queueFirst.clone();
        occupants = queueFirst.clone();
        arriving = new int[wiring.wires()];
        timedPorts = new LeastRecentlyTaken(model.isTimed() ? wiring.wires() : 0);
        worms = new WormTable(schedule, 0, 0, nextOrEjectionPort, links);
        trigger = new TerminalProgress(worms, 0, options, (worm, cycle) -> {});
    }

    PartialSimulation run(WormTable batch) {
        worms = batch;
        nextOrEjectionPort = new int[batch.count()];
        injectionPorts = new int[batch.count()];
        startCycle = engine.now();
        if (recorder != null) {
            recorder.begin(batch);
        }
        trigger = model.isTimed()
                ? new TimedStarts(batch, collective, options, this::enqueue)
                : new TerminalProgress(batch, wiring.network().nodes(), options, this::enqueue);
        for (long next = nextCycle(); !engine.isIdle() || next != EventQueue.NEVER; next = nextCycle()) {
            if (engine.isIdle()) {
                engine.skipTo(next);
            } else if (recorder == null || !recorder.everyFlit()) {
                engine.skipPeriodicFlow(next);
            }
            engine.beginCycle();
            trigger.release(engine.now() - startCycle);
            while (events.nextCycle() <= engine.now()) {
                handleEvent(events.poll());
            }
            engine.endCycle();
        }
        resetPointers();
        return new CriticalPathAnalysis(batch, options)
                .result(deadlock(), engine.lastMove() - startCycle, engine.lastRelease() - startCycle);
    }

    @Override
    public int flits(int worm) {
        return options.flits();
    }

    @Override
    public int hops(int worm) {
        return worms.hops(worm);
    }

    @Override
    public int route(int worm, int hops, int wire) {
        if (hops < worms.hops(worm)) {
            int vc = worms.vc(worm, hops);
            int channel = worms.channel(worm, hops);
            return vc == WormTable.ANY_VC ? VcRequest.of(channel, 0, model.vcs() - 1) : VcRequest.of(channel, vc, vc);
        }
        while (draining.nextCycle() <= engine.now()) {
            arriving[draining.poll()]--;
        }
        int port = model.allPorts() && hops > 0 ? wiring.ejectionFor(wire) : sharedEjection(worm);
        nextOrEjectionPort[worm] = port;
        arriving[port]++;
        return VcRequest.of(port, 0, model.vcs() - 1);
    }

    @Override
    public boolean routesInOrder() {
        return model.ports() > 1 && !model.allPorts();
    }

    @Override
    public void injected(int worm, int port) {
        occupants[port] = NONE;
        injectionPorts[worm] = port;
        if (queueFirst[queue(worm)] != NONE) {
            events.add(engine.now() + 1, queue(worm));
        }
        worms.injected[worm] = engine.now() - startCycle;
        trigger.injected(worm, worms.injected[worm]);
    }

    @Override
    public void delivered(int worm) {
        draining.add(
                engine.now() + options.router().ejectionCreditLoop() - RouterConfig.EJECTION, nextOrEjectionPort[worm]);
        worms.delivered[worm] = engine.now() - startCycle;
        trigger.delivered(worm, worms.delivered[worm]);
    }

    /** The next cycle in which a terminal acts of its own accord. */
    private long nextCycle() {
        long due = trigger.nextCycle();
        return Math.min(events.nextCycle(), due == EventQueue.NEVER ? due : startCycle + due);
    }

    private void record(int worm, int hop, int flit) {
        if (recorder != null) {
            recorder.moved(worm, hop, flit, engine.now() - startCycle - worms.created[worm]);
        }
    }

    private int queue(int worm) {
        return model.allPorts() && worms.hops(worm) > 0
                ? wiring.injectionFor(worms.channel(worm, 0))
                : wiring.injection(worms.transfers[worm].sender());
    }

    private void enqueue(int worm, long ready) {
        int queue = queue(worm);
        if (queueFirst[queue] == NONE) {
            queueFirst[queue] = worm;
            events.add(startCycle + ready, queue);
        } else {
            nextOrEjectionPort[queueLast[queue]] = worm;
        }
        queueLast[queue] = worm;
        nextOrEjectionPort[worm] = NONE;
    }

    private void handleEvent(int item) {
        if (item >= wiring.wires()) {
            engine.inject(item - wiring.wires(), occupants[item - wiring.wires()]);
        } else if (queueFirst[item] != NONE) {
            assignInjectionPorts(item);
        }
    }

    private void assignInjectionPorts(int queue) {
        int end = model.allPorts() ? queue + 1 : wiring.injection(worms.transfers[queueFirst[queue]].sender() + 1);
        while (queueFirst[queue] != NONE) {
            int port = freeInjectionPort(queue, end);
            if (port == NONE) {
                return;
            }
            occupants[port] = queueFirst[queue];
            queueFirst[queue] = nextOrEjectionPort[occupants[port]];
            events.add(engine.now() + options.startup(), wiring.wires() + port);
            if (model.isTimed()) {
                timedPorts.take(port, engine.now() - 1);
            }
        }
    }

    /** In steps the lowest, and in a timed schedule the one taken least recently. */
    private int freeInjectionPort(int first, int end) {
        int best = NONE;
        for (int port = first; port < end && (best == NONE || model.isTimed()); port++) {
            if (occupants[port] == NONE && (best == NONE || timedPorts.isBetter(port, best, engine.now()))) {
                best = port;
            }
        }
        return best;
    }

    /** The free port that was taken least recently. The head would cross in the next cycle. */
    private int timedEjection(int worm, int first, int end) {
        int best = first;
        for (int port = first + 1; port < end; port++) {
            best = timedPorts.isBetter(port, best, engine.now() + 1) ? port : best;
        }
        timedPorts.take(best, engine.now() + 1 + worms.serialisation(worm));
        return best;
    }

    /** In steps, the lowest free port or, if none is free, the lowest of those with the fewest worms. */
    private int sharedEjection(int worm) {
        int node = worms.transfers[worm].receiver();
        int best = wiring.ejection(node);
        int end = model.allPorts() ? best + 1 : wiring.ejection(node + 1);
        if (model.isTimed()) {
            return timedEjection(worm, best, end);
        }
        for (int port = best + 1; arriving[best] > 0 && port < end; port++) {
            best = arriving[port] < arriving[best] ? port : best;
        }
        return best;
    }

    private void resetPointers() {
        for (int worm = 0; worm < worms.count(); worm++) {
            for (int hop = 0; hop < worms.hops(worm); hop++) {
                engine.resetPointers(worms.channel(worm, hop));
            }
            if (worms.delivered[worm] >= 0) {
                engine.resetPointers(injectionPorts[worm]);
                engine.resetPointers(nextOrEjectionPort[worm]);
            }
        }
    }

    private @Nullable Deadlock deadlock() {
        if (Arrays.stream(worms.delivered).allMatch(cycle -> cycle >= 0)) {
            return null;
        }
        List<Deadlock.WaitingTransfer> waits = engine.deadlock().stream()
                .map(one -> new Deadlock.WaitingTransfer(
                        worms.steps[one.worm()],
                        worms.index(one.worm()),
                        one.held(),
                        one.heldVc(),
                        one.wanted(),
                        one.wantedVc()))
                .toList();
        return new Deadlock(waits);
    }
}
