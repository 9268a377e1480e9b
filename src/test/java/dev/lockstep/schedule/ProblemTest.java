package dev.lockstep.schedule;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.workflow.CollectiveOptions;
import dev.lockstep.workflow.LinkDefaults;
import dev.lockstep.workflow.ProblemRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemTest {
    private static final Network LINE = Families.parse("mesh:1000");

    /** Six senders at one end are 999 + 998 + ... + 994 = 5,979 hops from the other. */
    @ParameterizedTest
    @ValueSource(strings = {"alltoall", "allgather"})
    void chunksThatTravelTooFarAreRefused(String name) {
        CollectiveBuilder far = new CollectiveBuilder(LINE, name)
                .senders(List.of("0", "1", "2", "3", "4", "5"))
                .receivers(List.of("999"));
        assertLimitLiesAt4014Chunks(far);
    }

    @ParameterizedTest
    @ValueSource(strings = {"reduce-scatter", "allreduce"})
    void sumsThatTravelTooFarAreRefused(String name) {
        CollectiveBuilder far = new CollectiveBuilder(LINE, name)
                .senders(List.of("998", "999"))
                .receivers(List.of("0", "1", "2", "3", "4", "5"));
        assertLimitLiesAt4014Chunks(far);
    }

    private static void assertLimitLiesAt4014Chunks(CollectiveBuilder far) {
        assertThatCode(new Problem(LINE, far.chunks(4_014).build(), Model.DEFAULT)::requireSolvable)
                .doesNotThrowAnyException();
        assertThatThrownBy(new Problem(LINE, far.chunks(4_015).build(), Model.DEFAULT)::requireSolvable)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("24,005,685 hops on shortest paths");
    }

    @Test
    void refusesASizeWhoseTimesCouldOverflow() {
        Problem problem = ProblemRequest.of("ring:3", "allreduce")
                .withOptions(CollectiveOptions.NONE.withBytes(Quantities.MAX_BYTES))
                .withLinks(new LinkDefaults("1MB/s", "0"))
                .resolve(note -> {});
        assertThatThrownBy(problem::requireSolvable)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("more than 13 days");
    }
}
