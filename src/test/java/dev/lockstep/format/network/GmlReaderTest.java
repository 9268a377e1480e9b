package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GmlReaderTest extends NetworkFileTestBase {
    private static final String TWO_NODES = "graph [ node [ id 0 ] node [ id 1 ] ";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            edge [ source 0 target 1 id "e0" ]                          | 0 1
            edge [ source 0 target 1 LinkSpeedRaw 10000000000.0 LinkSpeed "10" LinkSpeedUnits "G" ] | 0 1 1.25GB/s
            edge [ source 0 target 1 LinkSpeed "2.4" LinkSpeedUnits "M" ]   | 0 1 300KB/s
            x +INF y NAN z 1.E-07 edge [ source 0 target 1 lanes "" ]   | 0 1
            edge [ source 0 target 1 value 1.0 ] directed 1             | 0 -> 1
            Creator Gephi directed 1 edge [ source 0 target 1 directed 0 ]  | 0 1
            title "a \\"b\\" ]" path "C:\\" / edge [ source 1 target 0 ]    | 0 1
            node [ id 2 isGroup 1 ] edge [ source 0 target 1 graphics [ width 2 ] ] | 0 1
            """)
    void whatProgramsWriteIsRead(String entries, String link) {
        assertThat(listed(read("net.gml", TWO_NODES + entries + " ]"))).isEqualTo("0 1 / " + link);
        assertThat(listed(read("pasted", TWO_NODES + entries + " ]"))).isEqualTo("0 1 / " + link);
        assertThat(notes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            edge [ source 1 target 0 ]                   | counted once
            edge [ source 1 target 1 ]                   | left out each link from a node to itself, as at '1'
            node [ id 2 label "X" ]                      | named by their ids
            node [ id 2 isGroup 1 ] edge [ source 2 target 1 ]    | an edge ends at the group '2'
            node [ id 2 ] edge [ source 1 target 2 value 2.5 ]    | ignored value
            node [ id 2 ] edge [ source 1 target 2 LinkSpeedRaw 2000000.0 ] | --size would use
            """)
    void whatCouldChangeTheAnswerIsRemarked(String entries, String note) {
        assertThat(listed(read("net.gml", TWO_NODES + "edge [ source 0 target 1 ] " + entries + " ]")))
                .contains(" / 0 1");
        assertThat(notes).singleElement().asString().contains(note);
    }

    @Test
    void ofARepeatedEdgeTheFastestCounts() {
        String edge = "edge [ source 0 target 1 bandwidth \"%dGB/s\" latency 0 ] ";
        assertThat(listed(read("net.gml", TWO_NODES + edge.formatted(1) + edge.formatted(4) + "]", FigureUse.BYTES)))
                .isEqualTo("0 1 / 0 1 4GB/s 0us");
        assertThat(notes).singleElement().asString().contains("highest bandwidth");
    }

    @Test
    void yEdsLabelsAreNamesAndItsArrowheadsDirections() {
        assertThat(listed(read("net.gml", """
                Creator "yFiles"
                graph [ directed 1
                  node [ id 0 label "K&#246;ln" ] node [ id 1 LabelGraphics [ text "Bad / Ems" ] ] node [ id 2 label "Ulm" ]
                  edge [ source 0 target 1 graphics [ fill "#000000" targetArrow "standard" ] ]
                  edge [ source 1 target 2 graphics [ fill "#000000" ] ] ]
                """)))
                .isEqualTo("Köln \"Bad Ems\" Ulm / Köln -> \"Bad Ems\" / \"Bad Ems\" Ulm");
        assertThat(notes).singleElement().asString().contains("no arrowhead");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            node [ id 1 ] ]                     | two nodes with one id
            node [ x 1 ] ]                      | a node has no id
            x 1 / edge [ source 1 target 3 ] ]  | net.gml:2: unknown node '3'
            edge [ source 1 ] ]                 | without a source or a target
            edge [ source 1 target ] ]          | expected a value for target
            edge [ source 1                     | truncated
            ] graph [ ]                         | a second graph begins
            """)
    void aFaultIsNamedWithItsLine(String rest, String message) {
        assertRefusal(() -> read("net.gml", TWO_NODES + rest)).contains(message);
    }

    @Test
    void deepNestingIsRefused() {
        assertRefusal(() -> read("net.gml", "graph [ ".repeat(3_000) + "]".repeat(3_000)))
                .contains("nested more than 200 deep");
    }
}
