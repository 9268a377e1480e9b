package dev.lockstep.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "10s,10000",
        "500ms,500",
        "2m,120000",
        "1.5,1500",
        ".5S,500",
        "1h,3600000",
        "1m30s,90000",
        "2 min,120000"
    })
    void readsTimesAsPeopleTypeThem(String typed, long millis) {
        assertThat(Durations.parse(typed)).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "s", "-1s", "1,5s", "1m30", "1.2.3", "1e3", "10x", "99999999999999999999999h"})
    void refusesTheRest(String typed) {
        assertThatThrownBy(() -> Durations.parse(typed)).isInstanceOf(InputException.class);
    }
}
