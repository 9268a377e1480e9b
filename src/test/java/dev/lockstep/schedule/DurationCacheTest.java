package dev.lockstep.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Families;
import dev.lockstep.workflow.CollectiveOptions;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DurationCacheTest {
    @ParameterizedTest
    @ValueSource(strings = {"allgather=1000B", "allgather@0-2/3-4=1000B+allreduce=7KB+alltoall@block:2=3B+shift:1=5B"})
    void everyTransferGetsTheDurationOfItsOwnBytesAndRate(String typed) {
        Collective collective = build(typed);
        DurationCache cache = new DurationCache(collective, TransferTimes::duration);
        SplittableRandom random = new SplittableRandom(1);
        for (int draw = 0; draw < 2_000; draw++) {
            Transfer transfer = Transfer.along(0, 1)
                    .carrying(Stream.generate(() ->
                                    new Piece(random.nextInt(6), random.nextInt(6), random.nextInt(6), Transfer.Op.SUM))
                            .limit(random.nextInt(1, 4))
                            .toList());
            long rate = random.nextInt(1, 4);
            assertThat(cache.duration(transfer, rate))
                    .isEqualTo(TransferTimes.duration(collective.bytesOf(transfer), rate));
        }
    }

    @Test
    void equalTransfersAreWorkedOutOnce() {
        AtomicLong calls = new AtomicLong();
        DurationCache cache = new DurationCache(build("allgather=1MB"), (bytes, rate) -> calls.incrementAndGet());
        assertThat(List.of(
                        cache.duration(Transfer.along(0, 1), 5),
                        cache.duration(Transfer.along(2, 3), 5),
                        cache.duration(Transfer.along(2, 3), 6)))
                .containsExactly(1L, 1L, 2L);
    }

    private static Collective build(String typed) {
        return CollectiveOptions.NONE.build(Families.parse("ring:6"), typed).withChunks(2);
    }
}
