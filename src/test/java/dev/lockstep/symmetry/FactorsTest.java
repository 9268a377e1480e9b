package dev.lockstep.symmetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Families;
import dev.lockstep.network.FaultInjector;
import dev.lockstep.network.Network;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FactorsTest {
    /** A ring of four is itself a product of two links. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            torus:6x5   | [5, 6]
            torus:4x8   | [2, 2, 8]
            mesh:3x4x2  | [2, 3, 4]
            torus:3x3   | [3, 3]
            hypercube:3 | [2, 2, 2]
            """)
    void findsThePrimeFactorsWhateverTheNumbering(String spec, String sizes) {
        Factors product = Factors.of(Shuffles.of(Families.parse(spec), new SplittableRandom(1)))
                .orElseThrow();
        assertThat(product.factors().stream().map(Network::nodes).sorted().toList())
                .hasToString(sizes);
    }

    @Test
    void aPrimeOrDamagedNetworkHasNone() {
        assertThat(Factors.of(Families.parse("spidergon:8"))).isEmpty();
        assertThat(Factors.of(FaultInjector.apply(Families.parse("torus:5x5"), List.of("0-1"), List.of())))
                .isEmpty();
    }
}
