package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PajekReaderTest extends NetworkFileTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *Vertices 3 / *Edges / 1 2 / *Arcs / 2 3 1.0              | 1 2 3 / 1 2 / 2 -> 3
            % mine / *Network n / *Vertices 3 / *Edgeslist / 1 2 3    | 1 2 3 / 1 2 / 1 3
            *vertices 2 / 1 "a b" 0.0 0.0 ellipse / 2 c / *edges / 1 2 1.0 bandwidth 5GB/s | "a b" c / "a b" c 5GB/s
            *vertices 3 / 1 a / 2 b / 3 s 0 0 box type switch / *edges / 1 3 / 2 3 | a b / switches: s / a s / b s
            """)
    void verticesEdgesAndArcsAreRead(String text, String network) {
        assertThat(listed(read("graph.net", text))).isEqualTo(network);
        assertThat(notes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            *Vertices 2 / *Edges / 1 3 | graph.net:3: unknown node '3'
            *Vertices 2 / *Matrix      | graph.net:2: unknown section '*Matrix'
            *Vertices 5000             | from 1 to 4096
            """)
    void aFaultIsNamedWithItsLine(String text, String message) {
        assertRefusal(() -> read("graph.net", text)).contains(message);
    }
}
