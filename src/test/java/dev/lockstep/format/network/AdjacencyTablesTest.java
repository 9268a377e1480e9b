package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdjacencyTablesTest extends NetworkFileTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            net.csv     | ;a;b;c / a;0;1.0;0 / b;1.0;0;1.0 / c;0;0;0 | a b c / a b / b -> c
            net.csv     | ,0,1 / 0,,5GB/s / 1,5GB/s,                 | 0 1 / 0 1 5GB/s
            net.adjlist | 0 1 2 / 1 2 / 2                            | 0 1 2 / 0 1 / 0 2 / 1 2
            """)
    void aRowListsItsNodesNeighbours(String name, String text, String network) {
        assertThat(listed(read(name, text))).isEqualTo(network);
        assertThat(notes).isEmpty();
    }

    @Test
    void theWeightsOfAMatrixAreIgnoredWithANote() {
        assertThat(listed(read("net.csv", ",a,b / a,0,3 / b,3,0"))).isEqualTo("a b / a b");
        assertThat(notes).singleElement().asString().contains("ignored weight");
    }

    @Test
    void aListOfNetworkXIsKnownByItsHeaderAndOtherListsAreRefused() {
        String header = "#script.py / # GMT Tue Dec 29 03:07:29 2026 / #  / ";
        assertThat(listed(read("net.txt", header + "0 1 (2, 0) / 1 / (2, 0)")))
                .isEqualTo("0 1 \"(2, 0)\" / 0 1 / 0 \"(2, 0)\"");
        assertRefusal(() -> read("net.txt", header + "0 1 / 1 {} / 1 0")).contains("one row for each node");
        assertRefusal(() -> read("net.lgl", "# a / b 2")).contains("save the graph as GraphML");
    }

    @Test
    void aMatrixMayHaveATitleAndMustBeSquare() {
        assertThat(listed(read("net.csv", "Our lab / ,A,B / a,0,1 / b,1,0"))).isEqualTo("a b / a b");
        assertThat(notes).singleElement().asString().contains("as a title");
        for (String rows : List.of("a,0,1", "a,0,1 / c,1,0", "a,0,1,1 / b,1,0", "a,0,1 / b,1,0 / Total,1,1")) {
            assertRefusal(() -> read("net.csv", ",a,b / " + rows)).contains("give it the rows 'a b'");
        }
    }
}
