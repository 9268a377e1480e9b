package dev.lockstep.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinearSystemTest {
    private static Effort ample() {
        return Effort.of(100 * Effort.MILLISECOND);
    }

    @ParameterizedTest
    @CsvSource({"8, 8, false", "9, 8, true", "21, 20, true"})
    void refutesMorePigeonsThanHoles(int pigeons, int holes, boolean refuted) {
        LinearSystem system = new LinearSystem();
        List<LinearSystem.Constraint> rooms =
                Stream.generate(() -> system.atMost(1)).limit(holes).toList();
        for (int pigeon = 0; pigeon < pigeons; pigeon++) {
            LinearSystem.Constraint housed = system.exactly(1);
            for (LinearSystem.Constraint room : rooms) {
                int variable = system.variable(1);
                housed.add(1, variable);
                room.add(1, variable);
            }
        }
        assertThat(system.refute(ample()).isPresent()).isEqualTo(refuted);
    }

    @Test
    void neverRefutesConstraintsThatAPointMeetsWithNothingToSpare() {
        RandomGenerator random = new SplittableRandom(1);
        for (int trial = 0; trial < 100; trial++) {
            LinearSystem system = new LinearSystem();
            int[] point = random.ints(6, 0, 4).toArray();
            Arrays.stream(point).forEach(value -> system.variable(value + random.nextInt(2)));
            for (int row = 0; row < 12; row++) {
                int[] coefficients = random.ints(point.length, -3, 4).toArray();
                int sum = IntStream.range(0, point.length)
                        .map(i -> coefficients[i] * point[i])
                        .sum();
                LinearSystem.Constraint constraint = random.nextBoolean() ? system.atMost(sum) : system.exactly(sum);
                IntStream.range(0, point.length).forEach(i -> constraint.add(coefficients[i], i));
            }
            assertThat(system.refute(ample())).isEmpty();
        }
    }
}
