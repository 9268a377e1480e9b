package dev.lockstep.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Collective.Pair;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectiveBuilderTest {
    @ParameterizedTest
    @CsvSource({
        "OAB, BROADCAST",
        "mnb, ALLGATHER",
        "AOG, GATHER",
        "All-To-All, ALLTOALL",
        "reduce_scatter, REDUCE_SCATTER"
    })
    void aNameMayBeAbbreviatedOrInAnyCase(String typed, Kind kind) {
        assertThat(Problems.of("ring:4 " + typed).collective().kind()).isEqualTo(kind);
    }

    @Test
    void aShiftWrapsRoundInEitherDirection() {
        assertThat(Problems.of("ring:3 shift:-1").collective().pairs())
                .containsExactly(new Pair(0, 2, 1), new Pair(1, 0, 1), new Pair(2, 1, 1));
        assertThat(Problems.of("ring:3 shift:3").collective().pairs()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ring:4 alltoall --root 1                    | alltoall does not take a root
            ring:4 scatter --senders 1                  | scatter does not take senders
            ring:4 shift                                | shift needs a distance
            ring:4 gather:2                             | has a parameter that gather does not take
            hypercube:12 alltoall                       | the limit is 2,200,000
            petersen scatter --routing dimension-order  | dimension-order routing needs
            ring:4 scatter --switching tdm --sync none  | --sync none has no meaning
            """)
    void whatMakesNoSenseIsRefusedByName(String line, String message) {
        assertThatThrownBy(() -> Problems.of(line))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
