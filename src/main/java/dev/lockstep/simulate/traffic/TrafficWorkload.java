package dev.lockstep.simulate.traffic;

import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.engine.EventQueue;
import dev.lockstep.simulate.engine.FlitEngine;
import dev.lockstep.simulate.engine.LinkLatencies;
import dev.lockstep.simulate.engine.RouterWiring;
import dev.lockstep.simulate.engine.VcRequest;
import dev.lockstep.simulate.engine.Workload;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Feeds packets to an engine, through one port a terminal, and times them. An idle terminal costs nothing. */
final class TrafficWorkload implements Workload {
    private final RouterWiring wiring;
    private final RoutingFunction routing;
    private final SimulationOptions options;
    private final LinkLatencies links;
    private final PacketSources sources;
    private final LatencyStatistics latencies;
    private final FlitEngine engine;
    private final SplittableRandom[] routingRandoms;

    /** By terminal: the oldest packet that has not started. The event queue has the terminals whose port is free. */
    private final @Nullable Packet[] pending;

    private final EventQueue events = new EventQueue();

    /** By worm, whose number is used again after its delivery. */
    private final List<PacketInFlight> inFlight = new ArrayList<>();

    private final Deque<PacketInFlight> spare = new ArrayDeque<>();

    /** The packets from before the end of the window that are pending or under way. */
    private int outstanding;

    /** By wire: the flits of all packets that have been routed to it. */
    private final long[] flitsRouted;

    private Consumer<TrafficMeasurement.DeliveredPacket> onDelivery = delivery -> {};

    /** A packet under way, with the request of each hop and of its ejection. */
    private static final class PacketInFlight {
        final int worm;
        final int[] requests;
        Packet packet;
        int hops;
        long departed;

        PacketInFlight(int worm, int maxHops, Packet packet) {
            this.worm = worm;
            this.packet = packet;
            requests = new int[maxHops + 1];
        }
    }

    TrafficWorkload(
            RouterWiring wiring,
            LinkLatencies links,
            RoutingFunction routing,
            SimulationOptions options,
            PacketSources sources,
            LatencyStatistics latencies) {
        this.wiring = wiring;
        this.routing = routing;
        this.options = options;
        this.sources = sources;
        this.latencies = latencies;
        this.links = links;
        engine = new FlitEngine(wiring, links, this, null);
        flitsRouted = new long[wiring.wires()];
        pending = new Packet[wiring.network().terminals()];
        routingRandoms =
                new SplittableRandom(~options.seed()).splits(pending.length).toArray(SplittableRandom[]::new);
        for (int terminal = 0; terminal < pending.length; terminal++) {
            fetch(terminal);
            scheduleInjection(terminal, 0);
        }
    }

    FlitEngine engine() {
        return engine;
    }

    /** Passes on each measured packet when it is delivered. */
    void onDelivery(Consumer<TrafficMeasurement.DeliveredPacket> action) {
        onDelivery = action;
    }

    /** By channel: the flits that have set out over it so far. */
    long[] channelFlits() {
        long[] flits = flitsRouted.clone();
        engine.forEachUnfinishedHop((wire, left) -> flits[wire] -= left);
        return Arrays.copyOf(flits, wiring.network().channels());
    }

    /** Whether every packet from before the end of the window has been delivered. */
    boolean drained() {
        return outstanding == 0;
    }

    /** Simulates up to a cycle. */
    void runUntil(long end) {
        while (engine.now() < end) {
            if (engine.isIdle() && events.nextCycle() > engine.now()) {
                engine.skipTo(Math.min(end, events.nextCycle()));
                continue;
            }
            engine.beginCycle();
            while (events.nextCycle() <= engine.now()) {
                inject(Objects.requireNonNull(pending[events.poll()]));
            }
            engine.endCycle();
        }
    }

    /** Simulates until all is {@link #drained}, nothing can move any more, or a cycle is reached. */
    void drain(long end) {
        while (!drained() && engine.now() < end && !(engine.isIdle() && events.nextCycle() == EventQueue.NEVER)) {
            runUntil(engine.isIdle() ? Math.min(end, events.nextCycle() + 1) : engine.now() + 1);
        }
    }

    /** The mean age of the terminals' oldest waiting packets, where a terminal without one counts as 0. */
    double meanSourceQueueAge() {
        return Arrays.stream(pending)
                .mapToLong(packet -> packet == null ? 0 : Math.max(0, engine.now() - packet.cycle()))
                .average()
                .orElse(0);
    }

    List<TrafficMeasurement.DeadlockedPacket> deadlock() {
        return engine.deadlock().stream()
                .map(one -> new TrafficMeasurement.DeadlockedPacket(
                        inFlight.get(one.worm()).packet, one.held(), one.heldVc(), one.wanted(), one.wantedVc()))
                .toList();
    }

    @Override
    public int flits(int worm) {
        return inFlight.get(worm).packet.flits();
    }

    @Override
    public int hops(int worm) {
        return inFlight.get(worm).hops;
    }

    @Override
    public int route(int worm, int hops, int wire) {
        PacketInFlight flight = inFlight.get(worm);
        flitsRouted[VcRequest.wire(flight.requests[hops])] += flight.packet.flits();
        return flight.requests[hops];
    }

    @Override
    public void departed(int worm) {
        inFlight.get(worm).departed = engine.now();
    }

    @Override
    public void injected(int worm, int port) {
        scheduleInjection(inFlight.get(worm).packet.source(), engine.now() + 1);
    }

    @Override
    public void delivered(int worm) {
        PacketInFlight flight = inFlight.get(worm);
        Packet packet = flight.packet;
        if (packet.cycle() < latencies.end()) {
            outstanding--;
            long zeroLoadLatency = options.startup()
                    + links.zeroLoadLatency(packet.flits(), flight.hops, hop -> VcRequest.wire(flight.requests[hop]));
            long latency = engine.now() - packet.cycle();
            long queueing = flight.departed - packet.cycle();
            latencies.add(packet.cycle(), latency, queueing, zeroLoadLatency);
            onDelivery.accept(new TrafficMeasurement.DeliveredPacket(packet, latency, queueing));
        }
        spare.push(flight);
    }

    private void inject(Packet packet) {
        if (spare.isEmpty()) {
            inFlight.add(new PacketInFlight(inFlight.size(), routing.maxHops(), packet));
            spare.push(inFlight.get(inFlight.size() - 1));
        }
        PacketInFlight flight = spare.pop();
        flight.packet = packet;
        flight.hops =
                routing.path(packet.source(), packet.destination(), routingRandoms[packet.source()], flight.requests);
        flight.requests[flight.hops] = VcRequest.of(wiring.ejection(packet.destination()), 0, wiring.vcs() - 1);
        engine.inject(wiring.injection(packet.source()), flight.worm);
        fetch(packet.source());
    }

    private void fetch(int terminal) {
        Packet packet = sources.next(terminal);
        pending[terminal] = packet;
        if (packet != null && packet.cycle() < latencies.end()) {
            outstanding++;
        }
    }

    private void scheduleInjection(int terminal, long portFree) {
        Packet packet = pending[terminal];
        if (packet != null) {
            events.add(Math.max(portFree, packet.cycle()) + options.startup(), terminal);
        }
    }
}
