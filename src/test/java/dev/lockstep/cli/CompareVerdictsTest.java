package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.workflow.compare.Standing;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompareVerdictsTest {
    private final CompareVerdicts verdicts = new CompareVerdicts(
            List.of(
                    new Standing(9, "Bruck", 8),
                    new Standing(9, "ring", 9),
                    new Standing(8, "ring", 9),
                    new Standing(1, "ring", 9)),
            "The rival",
            CompareVerdicts::flits);

    @Test
    void sizesWithOneWinnerShareASentence() {
        assertThat(verdicts.winners())
                .containsExactly(
                        "The rival 'Bruck' wins at 0 flits.",
                        "The rival 'ring' ties at 1 flit.",
                        "The evolved schedule wins at 2 and 3 flits.");
    }

    @Test
    void eachChangeOfWinnerIsNamed() {
        assertThat(verdicts.changes())
                .containsExactly(
                        "The winner changes from 'Bruck' to 'ring' between 0 and 1 flit.",
                        "The winner changes from 'ring' to 'evolved' between 1 and 2 flits.");
    }
}
