package dev.lockstep.simulate;

import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.engine.EventQueue;
import dev.lockstep.simulate.engine.FlitEngine;
import dev.lockstep.simulate.engine.RouterWiring;
import dev.lockstep.simulate.engine.VcRequest;
import dev.lockstep.simulate.engine.Workload;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs steps that no barrier separates through the engine, flit by flit, and models the terminals' injection and
 * ejection ports.
 *
 * <p>With a port per channel, each injection port has a queue of worms; otherwise a node's ports share the queue of its
 * first. A run that ends without deadlock leaves the engine in its initial state, so the next one is set up in O(nodes
 * + its hops).
 */
final class ScheduleWorkload implements Workload {
    private static final int NONE = -1;

    private final Model model;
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

    private WormTable worms;
    private TerminalProgress progress;

    /** By worm: the next in its queue, and later its ejection port. */
    private int[] nextOrEjectionPort = {};

    private int[] injectionPorts = {};
    private long startCycle;

    ScheduleWorkload(Schedule schedule, SimulationOptions options, @Nullable TraceRecorder recorder) {
        this.options = options;
        this.recorder = recorder;
        model = schedule.model();
        wiring = new RouterWiring(schedule.network(), model.ports(), model.vcs(), model.duplex() == Duplex.HALF);
        engine = new FlitEngine(wiring, options.router(), this, recorder == null ? null : this::record);
        queueFirst = new int[wiring.wires()];
        Arrays.fill(queueFirst, NONE);
        queueLast = queueFirst.clone();
        occupants = queueFirst.clone();
        arriving = new int[wiring.wires()];
        worms = new WormTable(schedule, 0, 0, nextOrEjectionPort);
        progress = new TerminalProgress(worms, 0, (worm, cycle) -> {});
    }

    PartialSimulation run(WormTable batch) {
        worms = batch;
        nextOrEjectionPort = new int[batch.count()];
        injectionPorts = new int[batch.count()];
        startCycle = engine.now();
        if (recorder != null) {
            recorder.begin(batch);
        }
        progress = new TerminalProgress(batch, wiring.network().nodes(), this::enqueue);
        progress.begin(0);
        while (!engine.isIdle() || events.nextCycle() != EventQueue.NEVER) {
            if (engine.isIdle()) {
                engine.skipTo(events.nextCycle());
            }
            engine.beginCycle();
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
            int vc = worms.transfers[worm].vc(hops);
            return VcRequest.of(worms.channel(worm, hops), vc, vc);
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
        progress.injected(worm, engine.now() - startCycle);
    }

    @Override
    public void delivered(int worm) {
        draining.add(
                engine.now() + options.router().ejectionCreditLoop() - RouterConfig.EJECTION, nextOrEjectionPort[worm]);
        progress.delivered(worm, engine.now() - startCycle);
    }

    private void record(int worm, int hop, int flit) {
        if (recorder != null) {
            recorder.moved(worm, hop, flit, engine.now() - startCycle);
        }
    }

    private int queue(int worm) {
        return model.allPorts() && worms.hops(worm) > 0
                ? wiring.injectionFor(worms.channel(worm, 0))
                : wiring.injection(worms.transfers[worm].sender());
    }

    private void enqueue(int worm, long cycle) {
        long ready = cycle + options.lateness(worms.steps[worm], worms.transfers[worm].sender());
        worms.created[worm] = ready + options.startup();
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
        for (int port = queue; port < end && queueFirst[queue] != NONE; port++) {
            if (occupants[port] == NONE) {
                occupants[port] = queueFirst[queue];
                queueFirst[queue] = nextOrEjectionPort[occupants[port]];
                events.add(engine.now() + options.startup(), wiring.wires() + port);
            }
        }
    }

    /** The lowest free port or, if none is free, the lowest of those with the fewest worms. */
    private int sharedEjection(int worm) {
        int node = worms.transfers[worm].receiver();
        int best = wiring.ejection(node);
        int end = model.allPorts() ? best + 1 : wiring.ejection(node + 1);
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
