package dev.lockstep.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Families;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectiveBandwidthTest {
    @ParameterizedTest
    @CsvSource({
        "allreduce, 175",
        "allgather, 87.5",
        "reduce-scatter, 87.5",
        "alltoall, 87.5",
        "scatter, 87.5",
        "broadcast, 100",
        "reduce, 100",
        "shift:1, 100"
    })
    void aGigabyteInTenMillisecondsOnEightRanks(String name, double busbw) {
        Collective collective = new CollectiveBuilder(Families.parse("ring:8"), name)
                .bytes(1_000_000_000)
                .build();
        assertThat(CollectiveBandwidth.of(collective, 10_000_000_000L)).isEqualTo(new CollectiveBandwidth(100, busbw));
    }
}
