package dev.lockstep.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.engine.LinkLatencies;
import dev.lockstep.simulate.engine.VcRequest;
import dev.lockstep.simulate.traffic.Packet;
import dev.lockstep.simulate.traffic.RoutingFunction;
import dev.lockstep.simulate.traffic.TrafficMeasurement;
import dev.lockstep.simulate.traffic.TrafficSimulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;

class PlainModelTest {
    /** Routing draws no coin on these. */
    private static final List<String> GRIDS = List.of("mesh:3x3", "torus:3x3", "ring:7", "hypercube:3", "mesh:5");

    @Property(seed = "1", tries = 240, shrinking = ShrinkingMode.OFF)
    void everyFlitOfAScheduleMovesInTheSameCycleAsInThePlainModel(@ForAll long seed) {
        Random random = new Random(seed);
        Sync sync = random.nextBoolean() ? Sync.BARRIER : Sync.NONE;
        Simulation run = assertSameMoves(RandomRuns.schedule(random, sync, 14), RandomRuns.options(random));
        Statistics.collect(run.deadlock() != null ? "deadlock" : run.stallCycles() > 0 ? "stall" : "smooth");
        Statistics.coverage(cases -> {
            cases.check("deadlock").count(count -> count >= 5);
            cases.check("stall").percentage(share -> share > 50);
        });
    }

    @Test
    void soDoWormsThatSpanSeveralWordsOfSegments() {
        List<Transfer> step = List.of(
                Transfer.along(IntStream.range(0, 140).toArray()),
                Transfer.along(IntStream.range(1, 70).toArray()).withVcs(ones(68)),
                Transfer.along(IntStream.range(2, 65).toArray()));
        Schedule schedule = new Schedule(Problems.of("mesh:140 broadcast"), List.of(step));
        Simulation run = assertSameMoves(schedule, SimulationOptions.DEFAULT.withBuffer(3));
        assertThat(run.stallCycles()).isPositive();
    }

    @Property(seed = "2", tries = 60, shrinking = ShrinkingMode.OFF)
    void packetsOfAnyLengthThatChooseTheirVirtualChannelsTakeAsLongAsInThePlainModel(@ForAll long seed) {
        Random random = new Random(seed);
        Network network = RandomRuns.withLatencies(random, Families.parse(GRIDS.get(random.nextInt(GRIDS.size()))));
        int vcs = random.nextBoolean() ? 2 : random.nextInt(2, 6);
        SimulationOptions options = RandomRuns.options(random);
        RoutingFunction routing = RoutingFunction.RoutingAlgorithm.DIMENSION_ORDER.on(
                network, new LinkLatencies(network, RouterConfig.DEFAULT), vcs);
        List<Packet> packets = new ArrayList<>();
        List<PlainWorm> worms = new ArrayList<>();
        for (int cycle : random.ints(70, 0, random.nextInt(1, 300)).sorted().toArray()) {
            int nodes = network.nodes();
            packets.add(new Packet(cycle, random.nextInt(nodes), random.nextInt(nodes), random.nextInt(1, 20)));
            worms.add(plain(worms.size(), packets.get(worms.size()), routing));
        }
        Model model = ModelOptions.NONE.with("ports", "1").resolve().withSync(Sync.NONE, vcs);
        PlainTerminals.run(
                new PlainNetwork(network, model, options.router()),
                worms,
                options.startup(),
                worm -> packets.get(worm.number).cycle());

        TrafficMeasurement run = new TrafficSimulator(
                        network, RoutingFunction.RoutingAlgorithm.DIMENSION_ORDER, vcs, options)
                .replay(packets);

        assertThat(run.latency())
                .isEqualTo(worms.stream()
                        .mapToLong(worm ->
                                worm.delivered - packets.get(worm.number).cycle())
                        .average()
                        .orElseThrow());
        assertThat(run.cycles()).isEqualTo(lastDelivery(worms));
        assertThat(run.flitHops())
                .isEqualTo(worms.stream()
                        .mapToLong(worm -> (long) worm.flits * worm.hops.size())
                        .sum());
    }

    private static Simulation assertSameMoves(Schedule schedule, SimulationOptions options) {
        PlainRun plain = new PlainRun(schedule, options);
        Trace trace = Simulator.trace(schedule, options);
        assertThat(trace.worms()).hasSameSizeAs(plain.worms);
        for (PlainWorm expected : plain.worms) {
            Trace.Worm worm = trace.worms().get(expected.number);
            long[][] moves = new long[worm.hops() + 2][options.flits()];
            for (int hop = -1; hop <= worm.hops(); hop++) {
                int at = hop;
                Arrays.setAll(moves[hop + 1], flit -> worm.crossed(at, flit));
            }
            assertThat(moves).as("worm %d", expected.number).isDeepEqualTo(expected.moves);
            assertThat(worm.delivered()).isEqualTo(expected.delivered);
        }
        Simulation run = trace.simulation();
        assertThat(run.deadlock() != null).isEqualTo(plain.undelivered() > 0);
        if (run.deadlock() == null) {
            assertThat(run.cycles()).isEqualTo(lastDelivery(plain.worms));
        }
        assertThat(Simulator.run(schedule, options)).isEqualTo(run);
        return run;
    }

    private static long lastDelivery(List<PlainWorm> worms) {
        return worms.stream().mapToLong(worm -> worm.delivered).max().orElse(0);
    }

    private static PlainWorm plain(int number, Packet packet, RoutingFunction routing) {
        int[] requests = new int[routing.maxHops()];
        int count = routing.path(packet.source(), packet.destination(), new SplittableRandom(0), requests);
        List<PlainWorm.Hop> hops = Arrays.stream(requests, 0, count)
                .mapToObj(request -> new PlainWorm.Hop(
                        VcRequest.wire(request),
                        Long.numberOfTrailingZeros(VcRequest.vcs(request)),
                        Long.SIZE - 1 - Long.numberOfLeadingZeros(VcRequest.vcs(request))))
                .toList();
        return new PlainWorm(number, packet.source(), packet.destination(), packet.flits(), hops);
    }

    private static int[] ones(int count) {
        return IntStream.generate(() -> 1).limit(count).toArray();
    }
}
