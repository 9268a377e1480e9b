package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GraphFilesTest extends NetworkFileTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            graph { a -- b -- é [capacity=2] }                 | a b é / a b 2 / b é 2
            /* graph */ digraph { a -> b; b -> c [dir=both] }  | a b c / a -> b / b c
            graph { a; b; s [type=switch]; s -- {a, "b" c} }   | a b c / switches: s / a s / b s / c s
            graph { {a b} -- c; node [type=switch]; {a} -- s } | a b c / switches: s / a c / a s / b c
            graph { a--"b-1" [label="x->y", color=red] }       | a b-1 / a b-1
            """)
    void dotIsReadAsGraphvizReadsIt(String text, String network) {
        assertThat(listed(read("net.dot", text))).isEqualTo(network);
        assertThat(listed(read("pasted.txt", text))).isEqualTo(network);
    }

    @Test
    void graphMlTakesDefaultsLabelsAndTheDirectionOfEachEdge() {
        assertThat(listed(read("net.graphml", """
                <graphml>
                  <key id="c" for="edge" attr.name="capacity" attr.type="int"><default>2</default></key>
                  <key id="l" for="node" attr.name="label" attr.type="string"/>
                  <graph edgedefault="undirected">
                    <edge source="n0" target="n1"/>
                    <node id="n0"><data key="l">cpu</data></node>
                    <node id="n1"><data key="l">gpu</data></node>
                    <node id="n2"><data key="l">nic</data></node>
                    <edge source="n1" target="n2" directed="true"><data key="c">3</data></edge>
                  </graph>
                </graphml>
                """))).isEqualTo("cpu gpu nic / cpu gpu 2 / gpu -> nic 3");
    }

    @Test
    void theUserIsToldWhenLabelsCannotBeNames() {
        String text = "graph [ node [ id 0 label \"X\" ] node [ id 1 label \"X\" ] edge [ source 0 target 1 ] ]";
        assertThat(listed(read("net.gml", text))).isEqualTo("0 1 / 0 1");
        assertThat(notes).singleElement().asString().contains("named by their ids");
    }

    @Test
    void gmlNamesNodesByTheirLabelsAndCountsARepeatedEdgeOnce() {
        assertThat(listed(read("net.gml", """
                graph [ node [ id 0 label "K&#246;ln" graphics [ x 1.5 ] ] node [ id 1 label "Bonn" ]
                  edge [ source 0 target 1 ] edge [ source 1 target 0 ] ]
                """))).isEqualTo("Köln Bonn / Köln Bonn");
        assertThat(notes).singleElement().asString().contains("counted once");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            dot     | graph { a -- a }                                           | node 'a' is linked to itself
            dot     | graph { a -- b; b --                                       | truncated
            dot     | graph { a -- {b -- c} }                                    | more than a list of nodes
            dot     | graph { / gpu-0 -- gpu-1 }                                 | net.dot:2: DOT splits a name at a hyphen
            dot     | graph { a -> b }                                           | a graph has no -> edges
            dot     | digraph { a -- b }                                         | a digraph has no -- edges
            dot     | graph { a -- b } graph { c -- d }                          | a second graph begins
            gml     | graph [ node [ id 1 ] node [ id 1 ] ]                      | two nodes with one id
            graphml | <graphml><graph><node id='a'><data key='type'/></node></graph></graphml> | 'type' is not declared
            gml     | graph [ node [ id 1 ] edge [ source 1 target 3 ] ]         | unknown node '3'
            gml     | graph [ node [ id 1 ] edge [ source 1 ] ]                  | without a source or a target
            gml     | graph [ node [ id 1 ] edge [ source 1                      | truncated
            graphml | <graphml><graph><node id='a'/><no                          | net.graphml:1: this is not valid XML
            graphml | <graphml><graph><node id='a'/><hyperedge/></graph></graphml> | hyperedge
            graphml | <graphml><graph><node id='a'/><edge source='a' target='zed'/></graph></graphml> | zed
            """)
    void aFaultIsNamed(String extension, String text, String message) {
        assertRefusal(() -> read("net." + extension, text)).contains(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[<!ENTITY x SYSTEM '%s'>]", "SYSTEM '%s'", "[<!ENTITY %% p SYSTEM '%s'> %%p;]"})
    void xmlLoadsNoOtherFile(String doctype) {
        Path other = save("other.dtd", "<!ENTITY x 'loaded'>");
        String text = "<!DOCTYPE graphml " + doctype.formatted(other.toUri()) + "><graphml><graph>"
                + "<node id='a'/><node id='&x;'/><edge source='a' target='&x;'/></graph></graphml>";
        assertRefusal(() -> read("net.graphml", text)).contains("DOCTYPE").doesNotContain("loaded");
    }
}
