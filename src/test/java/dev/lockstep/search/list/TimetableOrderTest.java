package dev.lockstep.search.list;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimetableOrderTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 3, 256, 257, 1L << 40, Long.MAX_VALUE})
    void ordersByKeyAndThenByIndex(long range) {
        for (int size : List.of(0, 1, 700)) {
            long[] keys = new SplittableRandom(size).longs(size, -range, range).toArray();
            assertThat(Timetable.order(keys))
                    .isEqualTo(IntStream.range(0, size)
                            .boxed()
                            .sorted(Comparator.comparingLong(index -> keys[index]))
                            .mapToInt(index -> index)
                            .toArray());
        }
    }
}
