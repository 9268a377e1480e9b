package dev.lockstep.simulate.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.traffic.RoutingFunction.RoutingAlgorithm;
import dev.lockstep.simulate.traffic.TrafficSimulator.Window;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TrafficSimulatorTest {
    private static final Window SHORT = new Window(1_000, 10_000);

    private static TrafficMeasurement uniform(
            String spec, RoutingAlgorithm rule, double rate, SimulationOptions options) {
        Network network = Families.parse(spec);
        return new TrafficSimulator(network, rule, 2, options)
                .measure(TrafficPattern.parse(network, "uniform", 1), rate, SHORT);
    }

    private static TrafficMeasurement mesh(double rate, SimulationOptions options) {
        return uniform("mesh:4x4", RoutingAlgorithm.DIMENSION_ORDER, rate, options);
    }

    @Test
    void aLightLoadIsAcceptedAtNearlyTheZeroLoadLatency() {
        TrafficMeasurement run = mesh(0.05, SimulationOptions.DEFAULT);
        assertThat(run.steady()).isTrue();
        assertThat(run.accepted()).isCloseTo(0.05, withinPercentage(10));
        assertThat(run.zeroLoadLatency()).isCloseTo(5 * 2.5 + 22, withinPercentage(3));
        assertThat(run.latency()).isBetween(run.zeroLoadLatency(), 1.1 * run.zeroLoadLatency());
    }

    @Test
    void anOverloadIsSaturationAndNoDeadlock() {
        TrafficMeasurement run = mesh(1, SimulationOptions.DEFAULT);
        assertThat(run.saturated()).isTrue();
        assertThat(run.deadlock()).isEmpty();
        assertThat(run.latency()).isNaN();
        assertThat(run.accepted()).isBetween(0.4, 0.8);
    }

    @Test
    void longPacketsAloneAreNoSaturation() {
        TrafficMeasurement run = mesh(0.1, SimulationOptions.DEFAULT.withFlits(2_000));
        assertThat(run.latency()).isGreaterThan(2_000);
    }

    @Test
    void shortestPathsRoundARingDeadlockWhereUpDownRoutingOnlySaturates() {
        TrafficMeasurement stuck = uniform("ring:12", RoutingAlgorithm.MINIMAL, 0.9, SimulationOptions.DEFAULT);
        assertThat(stuck.deadlock()).hasSizeGreaterThan(1);
        assertThat(stuck.saturated()).isFalse();
        TrafficMeasurement slow = uniform("ring:12", RoutingAlgorithm.UP_DOWN, 0.9, SimulationOptions.DEFAULT);
        assertThat(slow.deadlock()).isEmpty();
        assertThat(slow.saturated()).isTrue();
    }

    @Test
    void aLoadTooLowForAnyPacketHasNoLatency() {
        TrafficMeasurement run = mesh(1e-300, SimulationOptions.DEFAULT);
        assertThat(run.steady()).isTrue();
        assertThat(run.packets()).isZero();
        assertThat(run.latency()).isNaN();
    }

    @Test
    void theConfidenceIntervalHoldsTheMeanOfManySeedsMostOfTheTime() {
        List<TrafficMeasurement> runs = LongStream.range(0, 40)
                .mapToObj(seed -> mesh(0.25, SimulationOptions.DEFAULT.withJitter(0, seed)))
                .toList();
        double mean = BookSimMeasurement.mean(runs, TrafficMeasurement::latency);
        assertThat(runs)
                .filteredOn(run -> Math.abs(run.latency() - mean) <= run.margin())
                .hasSizeBetween(34, 40);
        assertThat(runs).allMatch(run -> run.margin() < 0.1 * mean);
    }

    @Test
    void aSweepOnSeveralThreadsEqualsItsRunsOneByOne() {
        Network network = Families.parse("mesh:4x4");
        TrafficSimulator traffic = new TrafficSimulator(
                network, RoutingAlgorithm.DIMENSION_ORDER, 2, SimulationOptions.DEFAULT.withThreads(3));
        assertThat(traffic.sweep(TrafficPattern.parse(network, "uniform", 1), List.of(0.9, 0.1), SHORT, () -> {}))
                .containsExactly(mesh(0.9, SimulationOptions.DEFAULT), mesh(0.1, SimulationOptions.DEFAULT));
    }

    @Test
    void aReplayJumpsOverIdleCycles() {
        TrafficSimulator traffic = new TrafficSimulator(
                Families.parse("mesh:4"), RoutingAlgorithm.DIMENSION_ORDER, 2, SimulationOptions.DEFAULT);
        TrafficMeasurement run =
                traffic.replay(List.of(new Packet(TrafficSimulator.MAX_CYCLES, 0, 3, 16), new Packet(0, 1, 1, 1)));
        assertThat(run.latency()).isEqualTo((37 + 7) / 2.0);
        assertThat(run.cycles()).isEqualTo(TrafficSimulator.MAX_CYCLES + 37L);
    }

    @Test
    void stableLatenciesAndOverloadThroughputsAreWithinFivePerCentOfBookSim() {
        Path measured = Path.of("src/test/resources/booksim/reference.csv");
        assertThat(BookSimMeasurement.read(measured))
                .filteredOn(row -> !row.regime().equals("knee"))
                .isNotEmpty()
                .allSatisfy(row -> {
                    boolean stable = row.regime().equals("stable");
                    assertThat(BookSimMeasurement.mean(
                                    row.repeat(), stable ? TrafficMeasurement::latency : TrafficMeasurement::accepted))
                            .isCloseTo(stable ? row.latency() : row.accepted(), withinPercentage(5));
                });
    }

    @Test
    void theLoadsOfTheChannelsCountJustTheFlitsOfTheWindow() {
        Network network = Families.parse("mesh:2");
        TrafficMeasurement run = new TrafficSimulator(
                        network, RoutingAlgorithm.DIMENSION_ORDER, 2, SimulationOptions.DEFAULT.withFlits(300))
                .measure(TrafficPattern.parse(network, "bitcomp", 1), 0.9, new Window(1_234, 5_000));
        assertThat((run.load(0) + run.load(1)) / 2).isGreaterThan(0.5).isCloseTo(run.accepted(), within(5.0 / 5_000));
    }

    @Test
    void queueingGrowsFasterWithTheLoadThanTheLatencyInTheNetwork() {
        TrafficMeasurement light = mesh(0.05, SimulationOptions.DEFAULT);
        TrafficMeasurement heavy = mesh(0.4, SimulationOptions.DEFAULT);
        assertThat(light.networkLatency()).isBetween(light.zeroLoadLatency(), light.latency());
        assertThat(heavy.queueing() / light.queueing())
                .isGreaterThan(5 * heavy.networkLatency() / light.networkLatency());
    }
}
