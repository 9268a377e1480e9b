package dev.lockstep.workflow.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PeriodDetectorTest {

    /** One iteration, whose mean length is a period. */
    enum Application {
        HALO,
        TWO_PHASES,
        EVEN_PHASES_BETWEEN_OTHER_RANKS,
        EVEN_PHASES_OF_OTHER_SIZES,
        ROUNDS_THEN_COMPUTATION,
        ROUNDS_WITHOUT_A_LULL,
        RANDOM_PARTNERS,
        STRAY_MESSAGES,
        UNEVEN_LENGTHS,
        WIDE_EXCHANGE;

        void iterate(GeneratedTrace trace, Random random) {
            double length = 1 + (this == UNEVEN_LENGTHS ? 0.1 : 0.02) * random.nextDouble(-1, 1);
            switch (this) {
                case HALO, UNEVEN_LENGTHS -> trace.exchange(0.02, 4_096, 1, -1).pause(length);
                case TWO_PHASES ->
                    trace.exchange(0.05, 4_096, 1, -1)
                            .pause(0.3)
                            .exchange(0.05, 8, 8)
                            .pause(length - 0.3);
                case EVEN_PHASES_BETWEEN_OTHER_RANKS ->
                    trace.exchange(0.02, 64, 1, -1)
                            .pause(length / 2)
                            .exchange(0.02, 64, 4, -4)
                            .pause(length / 2);
                case EVEN_PHASES_OF_OTHER_SIZES ->
                    trace.exchange(0.02, 64, 1, -1)
                            .pause(length / 2)
                            .exchange(0.02, 96, 1, -1)
                            .pause(length / 2);
                case ROUNDS_THEN_COMPUTATION ->
                    trace.repeat(15, ring -> ring.exchange(0.002, 64, 1).pause(0.02))
                            .pause(length - 0.3);
                case ROUNDS_WITHOUT_A_LULL ->
                    IntStream.range(1, 16)
                            .forEach(distance ->
                                    trace.exchange(0.01, 64, distance).pause(length / 15));
                case RANDOM_PARTNERS -> trace.noise(0.1, 60).pause(length);
                case STRAY_MESSAGES ->
                    trace.exchange(0.1, 4_096, 1, -1).noise(length, 16).pause(length);
                case WIDE_EXCHANGE ->
                    trace.exchange(0.5, 4_096, 1, -1, 4, -4).noise(length, 4).pause(length);
            }
        }
    }

    /** Traffic without a period. */
    enum Aperiodic {
        SPARSE_NOISE,
        DENSE_NOISE,
        FEW_BURSTS,
        MANY_BURSTS,
        WIDE_BURSTS,
        RISING_AND_FALLING_RATE,
        TWO_ITERATIONS;

        GeneratedTrace trace(Random random) {
            GeneratedTrace trace = new GeneratedTrace(random);
            Consumer<GeneratedTrace> burst = same -> same.exchange(this == WIDE_BURSTS ? 0.5 : 0.02, 4_096, 1, -1)
                    .pause(random.nextExponential());
            return switch (this) {
                case SPARSE_NOISE -> trace.noise(10, 100);
                case DENSE_NOISE -> trace.noise(10, 20_000);
                case FEW_BURSTS -> trace.repeat(12, burst);
                case MANY_BURSTS, WIDE_BURSTS -> trace.repeat(80, burst);
                case RISING_AND_FALLING_RATE ->
                    trace.repeat(100, same -> same.pause(0.1).noise(10, 300));
                case TWO_ITERATIONS ->
                    trace.repeat(2, same -> same.exchange(0.02, 64, 1).pause(1));
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void thePeriodIsFoundAfterAHeavyStartUp(Application application) {
        Random random = new Random(1);
        for (int count : new int[] {6, 30}) {
            TrafficSignal signal = new GeneratedTrace(random)
                    .noise(random.nextDouble(0.1, 2), 3_000)
                    .pause(random.nextDouble(2.5, 6))
                    .repeat(count, trace -> application.iterate(trace, random))
                    .pause(0.6)
                    .noise(0.3, 15)
                    .signal();
            Iterations found =
                    new Iterations(signal, PeriodDetector.detect(signal, 2).orElseThrow());
            assertThat(signal.ticks(found.period()) / GeneratedTrace.TICKS_PER_PERIOD)
                    .isCloseTo(1, withinPercentage(5));
            assertThat(found.count()).isBetween(count - 1, count + 1);
        }
    }

    @Test
    void iterationsAreCountedAcrossPausesThatDoNotChangeThePeriod() {
        Random random = new Random(1);
        TrafficSignal signal = new GeneratedTrace(random)
                .repeat(
                        5,
                        phase -> phase.repeat(
                                        random.nextInt(8, 30),
                                        trace -> trace.exchange(0.02, 64, 1).pause(1))
                                .pause(random.nextDouble(0.3, 2.5)))
                .signal();
        Iterations found =
                new Iterations(signal, PeriodDetector.detect(signal, 2).orElseThrow());
        assertThat(signal.ticks(found.period()) / GeneratedTrace.TICKS_PER_PERIOD)
                .isCloseTo(1, withinPercentage(0.5));
        assertThat((long) found.count() * GeneratedTrace.RANKS).isEqualTo(signal.messages());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.6, 0.7, 0.8})
    void messagesThatScatterOverMostOfAnIterationGiveItsPeriodAndNoMultiple(double width) {
        for (int seed = 0; seed < 3; seed++) {
            Random random = new Random(seed);
            TrafficSignal signal = new GeneratedTrace(random)
                    .repeat(
                            50,
                            trace -> trace.exchange(width, 64, 1, -1, 4, -4).pause(1 + 0.03 * random.nextGaussian()))
                    .signal();
            Iterations found =
                    new Iterations(signal, PeriodDetector.detect(signal, 2).orElseThrow());
            assertThat(signal.ticks(found.period()) / GeneratedTrace.TICKS_PER_PERIOD)
                    .isCloseTo(1, withinPercentage(5));
            assertThat(found.count()).isBetween(40, 51);
        }
    }

    @Test
    void aPeriodOfAFewBinsIsFound() {
        TrafficSignal signal = new GeneratedTrace(new Random(1))
                .repeat(4_500, trace -> trace.exchange(0.1, 64, 1).pause(1))
                .signal();
        assertThat(new Iterations(signal, PeriodDetector.detect(signal, 2).orElseThrow()).count())
                .isEqualTo(4_500);
    }

    @ParameterizedTest
    @EnumSource
    void trafficWithoutAPeriodHasNone(Aperiodic traffic) {
        assertThat(PeriodDetector.detect(traffic.trace(new Random(1)).signal(), 2))
                .isEmpty();
    }
}
