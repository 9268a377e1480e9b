package dev.lockstep.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import dev.lockstep.search.GeneticSettings;
import dev.lockstep.search.Settings.Method;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneticOptionsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"0|0", "1|1", "0.5|0.5", ".5|0.5", "0,5|0.5", "50%|0.5", "7 %|0.07", "100%|1", "1.0E-4|0.0001"})
    void aRateIsReadAsPeopleWriteIt(String typed, double rate) {
        assertThat(GeneticOptions.NONE.withMutationRate(typed).mutationRate()).isEqualTo(rate);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "NaN", "Infinity", "1.5", "50", "101%", "-0.1", "%", "0.1,0.2", "1e999", "0.5f"})
    void anythingElseIsNoRate(String typed) {
        assertThatThrownBy(() -> GeneticOptions.NONE.withCrossoverRate(typed))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("from 0 to 1");
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void everyMethodTakesTheDefaults(Method method) {
        assertThat(GeneticOptions.NONE.resolve(method)).isEqualTo(GeneticSettings.DEFAULT);
    }

    @ParameterizedTest
    @EnumSource(names = {"MEMETIC", "NO_SYMMETRY", "CLASSIC"})
    void aMethodWithCrossoverTakesAllThreeSettings(Method method) {
        assertThat(GeneticOptions.NONE
                        .withPopulation("6")
                        .withCrossoverRate("0.75")
                        .withMutationRate("0.25")
                        .resolve(method))
                .isEqualTo(new GeneticSettings(6, 0.75, 0.25));
    }

    @ParameterizedTest
    @EnumSource(names = {"NO_CROSSOVER", "NO_CROSSOVER_NO_SYMMETRY"})
    void aMethodWithoutCrossoverTakesOnlyTheRateZero(Method method) {
        assertThat(GeneticOptions.NONE.withCrossoverRate("0").resolve(method).crossoverRate())
                .isZero();
        assertThatThrownBy(() -> GeneticOptions.NONE.withCrossoverRate("0.01").resolve(method))
                .hasMessageContaining("has no crossover");
    }
}
