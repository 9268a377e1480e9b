package dev.lockstep.simulate.traffic;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.engine.EventQueue;
import dev.lockstep.simulate.engine.FlitEngine;
import dev.lockstep.simulate.engine.LinkLatencies;
import dev.lockstep.simulate.engine.RouterWiring;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Measures latency and throughput of a network under open-loop traffic. Each run has an engine of its own. */
public final class TrafficSimulator {
    /** The longest warm-up, the longest window, and the last cycle in which a listed packet can be created. */
    public static final int MAX_CYCLES = 2_000_000_000;

    /** A cycle later than the end of any run, which still fits in an {@link EventQueue}. */
    static final long HORIZON = 1L << 41;

    /** A mean latency above both of these is saturation: BookSim's limit, and a multiple of the zero-load latency. */
    private static final int LATENCY_LIMIT = 1_000;

    private static final int ZERO_LOAD_MULTIPLE = 10;

    /** It is also saturation if the sources fall behind by this share of the window and by two packets' latency. */
    private static final double LAG_SHARE = 0.02;

    private final RouterWiring wiring;
    private final LinkLatencies links;
    private final RoutingFunction routing;
    private final SimulationOptions options;

    /** The packets created in the {@code cycles} after the warm-up are measured. */
    public record Window(int warmup, int cycles) {
        public static final Window DEFAULT = new Window(10_000, 30_000);

        public Window {
            RouterConfig.requireRange("--warmup", warmup, 0, MAX_CYCLES);
            RouterConfig.requireRange("--cycles", cycles, 1, MAX_CYCLES);
        }

        long end() {
            return (long) warmup + cycles;
        }
    }

    /** Of the options, the barrier and the jitter have no meaning here. */
    public TrafficSimulator(
            Network network, RoutingFunction.RoutingAlgorithm algorithm, int vcs, SimulationOptions options) {
        RouterConfig.requireRange("--vcs", vcs, 1, Model.MAX_VCS);
        this.options = options;
        links = new LinkLatencies(network, options.router());
        routing = algorithm.on(network, links, vcs);
        wiring = new RouterWiring(network, 1, vcs, false);
    }

    /** Measures each rate with the same seed, several at a time. */
    public List<TrafficMeasurement> sweep(
            TrafficPattern pattern, List<Double> rates, Window window, Runnable afterEach) {
        if (rates.isEmpty()) {
            throw new InputException("--rate names no load: write it as in --rate 0.1,0.2");
        }
        rates.forEach(TrafficSimulator::requireRate);
        ExecutorService pool = Executors.newFixedThreadPool(options.threads());
        try {
            List<CompletableFuture<TrafficMeasurement>> runs = rates.stream()
                    .map(rate -> CompletableFuture.supplyAsync(() -> measure(pattern, rate, window), pool)
                            .whenComplete((result, fault) -> afterEach.run()))
                    .toList();
            return runs.stream().map(CompletableFuture::join).toList();
        } finally {
            pool.shutdownNow();
        }
    }

    /** After the window, traffic goes on until the measured packets are delivered, or a time limit is reached. */
    public TrafficMeasurement measure(TrafficPattern pattern, double rate, Window window) {
        requireRate(rate);
        PacketSources sources = PacketSources.bernoulli(terminals(), pattern, rate, options.flits(), options.seed());
        LatencyStatistics latencies = new LatencyStatistics(window.warmup(), window.end());
        TrafficWorkload run = new TrafficWorkload(wiring, links, routing, options, sources, latencies);
        FlitEngine engine = run.engine();
        run.runUntil(window.warmup());
        long flitsBefore = engine.flitsEjected();
        long[] loadsBefore = run.channelFlits();
        double lagBefore = run.meanSourceQueueAge();
        run.runUntil(window.end());
        long[] loads = run.channelFlits();
        Arrays.setAll(loads, channel -> loads[channel] - loadsBefore[channel]);
        double accepted = perTerminal(engine.flitsEjected() - flitsBefore, window.cycles());
        long maxZeroLoadLatency = options.startup() + links.slowest().zeroLoadLatency(routing.maxHops());
        boolean behind =
                run.meanSourceQueueAge() - lagBefore > Math.max(LAG_SHARE * window.cycles(), 2.0 * maxZeroLoadLatency);
        if (!behind && run.deadlock().isEmpty()) {
            run.drain(window.end() + Math.max(window.cycles(), 2 * (long) latencyLimit((double) maxZeroLoadLatency)));
        }
        List<TrafficMeasurement.DeadlockedPacket> deadlock = run.deadlock();
        boolean overloaded = behind || !run.drained() || latencies.mean() > latencyLimit(latencies.zeroLoadMean());
        boolean steady = deadlock.isEmpty() && !overloaded;
        return new TrafficMeasurement(
                rate,
                accepted,
                overloaded && deadlock.isEmpty(),
                deadlock,
                steady ? latencies.mean() : Double.NaN,
                steady ? latencies.margin() : Double.NaN,
                steady ? latencies.queueingMean() : Double.NaN,
                latencies.zeroLoadMean(),
                latencies.packets(),
                engine.now(),
                engine.flitHops(),
                window.cycles(),
                Arrays.stream(loads).boxed().toList(),
                List.of());
    }

    /**
     * Runs listed packets to the last delivery, so there is no saturation and no sampling error. The offered rate is
     * over the cycles up to the last creation, and the accepted rate over all.
     */
    public TrafficMeasurement replay(List<Packet> packets) {
        long end = packets.stream().mapToLong(Packet::cycle).max().orElse(0) + 1;
        LatencyStatistics latencies = new LatencyStatistics(0, end);
        TrafficWorkload run = new TrafficWorkload(
                wiring, links, routing, options, PacketSources.listed(terminals(), packets), latencies);
        List<TrafficMeasurement.DeliveredPacket> deliveries = new ArrayList<>();
        run.onDelivery(deliveries::add);
        run.drain(HORIZON);
        deliveries.sort(Comparator.comparingLong(
                        (TrafficMeasurement.DeliveredPacket one) -> one.packet().cycle())
                .thenComparingInt(one -> one.packet().source())
                .thenComparingLong(TrafficMeasurement.DeliveredPacket::queueing));
        FlitEngine engine = run.engine();
        long cycles = Math.max(1, engine.lastMove() + (run.drained() ? RouterConfig.EJECTION : 0));
        return new TrafficMeasurement(
                perTerminal(packets.stream().mapToLong(Packet::flits).sum(), end),
                perTerminal(engine.flitsEjected(), cycles),
                false,
                run.deadlock(),
                run.drained() ? latencies.mean() : Double.NaN,
                Double.NaN,
                run.drained() ? latencies.queueingMean() : Double.NaN,
                latencies.zeroLoadMean(),
                latencies.packets(),
                cycles,
                engine.flitHops(),
                cycles,
                Arrays.stream(run.channelFlits()).boxed().toList(),
                deliveries);
    }

    private static void requireRate(double rate) {
        if (!(rate > 0 && rate <= 1)) {
            throw new InputException("--rate is in flits per terminal and cycle, and a terminal injects at most one:"
                    + " it must be above 0 and at most 1, not " + rate);
        }
    }

    private static double latencyLimit(double zeroLoadLatency) {
        return Math.max(LATENCY_LIMIT, ZERO_LOAD_MULTIPLE * zeroLoadLatency);
    }

    private int terminals() {
        return wiring.network().terminals();
    }

    private double perTerminal(long flits, long cycles) {
        return (double) flits / cycles / terminals();
    }
}
