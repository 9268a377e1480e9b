package dev.lockstep.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PluralTest {
    @Test
    void onlyOneIsSingularAndThousandsAreGrouped() {
        assertThat(Plural.count(0, "step")).isEqualTo("0 steps");
        assertThat(Plural.count(1, "step")).isEqualTo("1 step");
        assertThat(Plural.count(1_024, "step")).isEqualTo("1,024 steps");
    }
}
