package dev.lockstep.experiment.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.DoubleStream;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    @Test
    void anIntervalEndsWhereTheOutcomeHasTwoAndAHalfPercentLeft() {
        Statistics.ConfidenceInterval three = Statistics.successRate(3, 10);
        assertThat(new BinomialDistribution(10, three.high()).cumulativeProbability(3))
                .isCloseTo(0.025, within(1e-6));
        assertThat(new BinomialDistribution(10, three.low()).cumulativeProbability(2))
                .isCloseTo(0.975, within(1e-6));
    }

    @Test
    void allAndNoneHaveIntervalsToo() {
        double edge = Math.pow(0.025, 1.0 / 5);
        assertThat(Statistics.successRate(5, 5).low()).isCloseTo(edge, within(1e-6));
        assertThat(Statistics.successRate(5, 5).high()).isOne();
        assertThat(Statistics.successRate(0, 5).low()).isZero();
        assertThat(Statistics.successRate(0, 5).high()).isCloseTo(1 - edge, within(1e-6));
    }

    @Test
    void aMedianTakesRunsWithoutAScheduleAsWorst() {
        assertThat(Statistics.median(DoubleStream.of(4, Double.POSITIVE_INFINITY, 2)))
                .isEqualTo(4);
        assertThat(Statistics.median(DoubleStream.of(4, 1, 2, 9))).isEqualTo(3);
    }

    @Test
    void holmScalesByRankAndKeepsTheOrder() {
        assertThat(Statistics.holm(new double[] {0.04, 0.01, 0.03}))
                .containsExactly(new double[] {0.06, 0.03, 0.06}, within(1e-12));
    }

    /** One in ten orders of three and three runs is as extreme as any, and one in 126 of five and five. */
    @Test
    void threeRunsASideCannotGiveAVerdictButFiveCan() {
        assertThat(Statistics.mannWhitney(new double[] {1, 2, 3}, new double[] {4, 5, 6}))
                .isCloseTo(0.1, within(0.02));
        assertThat(Statistics.mannWhitney(new double[] {6, 7, 8, 9, 10}, new double[] {1, 2, 3, 4, 5}))
                .isBetween(1 / 126.0, 0.02);
        assertThat(Statistics.mannWhitney(new double[] {7, 7}, new double[] {7, 7}))
                .isOne();
    }

    @Test
    void aTieCountsHalf() {
        assertThat(Statistics.chanceBelow(new double[] {1, 2}, new double[] {2, 3}))
                .isEqualTo(3.5 / 4);
    }
}
