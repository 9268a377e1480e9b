package dev.lockstep.simulate;

import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.engine.EventQueue;
import dev.lockstep.simulate.engine.FlitEngine;
import dev.lockstep.simulate.engine.RouterConfig;
import dev.lockstep.simulate.engine.RouterWiring;
import dev.lockstep.simulate.engine.VcRequest;
import dev.lockstep.simulate.engine.Workload;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs steps that no barrier separates through the engine, flit by flit, and plays the terminals' ports.
 *
 * <p>With a port per channel, each injection port has a queue of worms; otherwise a node's ports share the queue of its
 * first. A run that ends without deadlock leaves the engine as new, so the next one is set up in O(nodes + its hops).
 */
final class ScheduleWorkload implements Workload {
    private static final int NONE = -1;

    private final Model model;
    private final SimulationOptions options;
    private final RouterWiring fabric;
    private final FlitEngine engine;
    private final @Nullable TraceRecorder recorder;

    /** By wire: the ends of its queue, the worm that has the injection port, the worms bound for the ejection port. */
    private final int[] queueFirst;

    private final int[] queueLast;
    private final int[] occupants;
    private final int[] arriving;

    /** Queues to serve and, offset by the number of wires, ports whose start-up is paid. */
    private final EventQueue agenda = new EventQueue();

    /** Ejection ports that count a delivered worm until its last credit is back. */
    private final EventQueue draining = new EventQueue();

    private WormTable worms;
    private TerminalProgress progress;

    /** By worm: the next in its queue, and later its ejection port. */
    private int[] links = {};

    private int[] injections = {};
    private long origin;

    ScheduleWorkload(Schedule schedule, SimulationOptions options, @Nullable TraceRecorder recorder) {
        this.options = options;
        this.recorder = recorder;
        model = schedule.model();
        fabric = new RouterWiring(schedule.network(), model.ports(), model.vcs(), model.duplex() == Duplex.HALF);
        engine = new FlitEngine(fabric, options.router(), this, recorder == null ? null : this::record);
        queueFirst = new int[fabric.wires()];
        Arrays.fill(queueFirst, NONE);
        queueLast = queueFirst.clone();
        occupants = queueFirst.clone();
        arriving = new int[fabric.wires()];
        worms = new WormTable(schedule, 0, 0, links);
        progress = new TerminalProgress(worms, 0, (worm, cycle) -> {});
    }

    PartialSimulation run(WormTable batch) {
        worms = batch;
        links = new int[batch.count()];
        injections = new int[batch.count()];
        origin = engine.now();
        if (recorder != null) {
            recorder.begin(batch);
        }
        progress = new TerminalProgress(batch, fabric.network().nodes(), this::enqueue);
        progress.begin(0);
        while (!engine.atRest() || agenda.next() != EventQueue.NEVER) {
            if (engine.atRest()) {
                engine.skipTo(agenda.next());
            }
            engine.arrive();
            while (agenda.next() <= engine.now()) {
                attend(agenda.take());
            }
            engine.decide();
        }
        resetPointers();
        return new CriticalPathAnalysis(batch, options)
                .outcome(deadlock(), engine.lastMove() - origin, engine.lastRelease() - origin);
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
        while (draining.next() <= engine.now()) {
            arriving[draining.take()]--;
        }
        int port = model.allPorts() && hops > 0 ? fabric.ejectionFor(wire) : sharedEjection(worm);
        links[worm] = port;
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
        injections[worm] = port;
        if (queueFirst[queue(worm)] != NONE) {
            agenda.add(engine.now() + 1, queue(worm));
        }
        progress.injected(worm, engine.now() - origin);
    }

    @Override
    public void delivered(int worm) {
        draining.add(engine.now() + options.router().sinkLoop() - RouterConfig.EJECTION, links[worm]);
        progress.delivered(worm, engine.now() - origin);
    }

    private void record(int worm, int hop, int flit) {
        if (recorder != null) {
            recorder.moved(worm, hop, flit, engine.now() - origin);
        }
    }

    private int queue(int worm) {
        return model.allPorts() && worms.hops(worm) > 0
                ? fabric.injectionFor(worms.channel(worm, 0))
                : fabric.injection(worms.transfers[worm].sender());
    }

    private void enqueue(int worm, long cycle) {
        long ready = cycle + options.lateness(worms.steps[worm], worms.transfers[worm].sender());
        worms.created[worm] = ready + options.startup();
        int queue = queue(worm);
        if (queueFirst[queue] == NONE) {
            queueFirst[queue] = worm;
            agenda.add(origin + ready, queue);
        } else {
            links[queueLast[queue]] = worm;
        }
        queueLast[queue] = worm;
        links[worm] = NONE;
    }

    private void attend(int item) {
        if (item >= fabric.wires()) {
            engine.start(item - fabric.wires(), occupants[item - fabric.wires()]);
        } else if (queueFirst[item] != NONE) {
            serve(item);
        }
    }

    private void serve(int queue) {
        int end = model.allPorts() ? queue + 1 : fabric.injection(worms.transfers[queueFirst[queue]].sender() + 1);
        for (int port = queue; port < end && queueFirst[queue] != NONE; port++) {
            if (occupants[port] == NONE) {
                occupants[port] = queueFirst[queue];
                queueFirst[queue] = links[occupants[port]];
                agenda.add(engine.now() + options.startup(), fabric.wires() + port);
            }
        }
    }

    /** The lowest free port or, if none is free, the lowest of those with the fewest worms. */
    private int sharedEjection(int worm) {
        int node = worms.transfers[worm].receiver();
        int best = fabric.ejection(node);
        int end = model.allPorts() ? best + 1 : fabric.ejection(node + 1);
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
                engine.resetPointers(injections[worm]);
                engine.resetPointers(links[worm]);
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
