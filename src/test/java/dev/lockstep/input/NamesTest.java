package dev.lockstep.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
    private static final List<String> KNOWN = List.of("broadcast", "scatter");

    @Test
    void aMisspeltNameGetsTheNearestAndAStrangeOneTheList() {
        assertThat(Names.unknown("collective", "Braodcast", KNOWN))
                .hasMessage("unknown collective 'Braodcast': did you mean 'broadcast'?");
        assertThat(Names.unknown("collective", "fft", KNOWN))
                .hasMessage("unknown collective 'fft': use one of broadcast, scatter");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "9", "1.5", "", "four", "99999999999999999999"})
    void aNumberOutsideItsRangeIsRefusedWithTheRange(String typed) {
        assertThatThrownBy(() -> Names.number("ports", typed, 1, 8))
                .hasMessage("ports must be a whole number from 1 to 8, not '" + typed + "'");
    }
}
