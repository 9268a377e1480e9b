package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GraphMlReaderTest extends NetworkFileTestBase {
    private static final String TWO_NODES = "<node id='a'/><node id='b'/>";

    @Test
    void defaultsLabelsAndTheDirectionOfEachEdgeAreTaken() {
        assertThat(listed(read("net.graphml", """
                <graphml>
                  <key id="c" for="edge" attr.name="capacity" attr.type="int"><default>2</default></key>
                  <key id="l" for="node" attr.name="label" attr.type="string"/>
                  <graph edgedefault="undirected">
                    <edge source="n0" target="n1"/>
                    <node id="n0"><data key="l">cpu</data></node>
                    <node id="n1"><data key="l"><![CDATA[gpu]]></data></node>
                    <node id="n2"><data key="l">n&amp;c</data></node>
                    <edge source="n1" target="n2" directed="true"><data key="c">3</data></edge>
                  </graph>
                </graphml>
                """))).isEqualTo("cpu gpu n&c / cpu gpu 2 / gpu -> n&c 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <key id='k' attr.name='capacity' attr.type='int'/>                | a b 4
            <key id='k' for='edge' attr.name='lanes' attr.type='integer'/>    | a b 4
            <key id='k' for='node' attr.name='x'/><key id='k' for='edge' attr.name='bw_GBps'/> | a b 4GB/s
            """)
    void aKeyAppliesToItsDomainWhateverItsType(String keys, String link) {
        String edge = "<edge source='a' target='b'><data key='k'>4</data></edge>";
        assertThat(listed(read("pasted", document(keys, TWO_NODES + edge)))).isEqualTo("a b / " + link);
        assertThat(notes).isEmpty();
    }

    @Test
    void yEdsGroupsAreNoNodesItsLabelsAreNamesAndItsArrowheadsDirections() {
        String node = "<node id='%s'><data key='g'><y:ShapeNode><y:NodeLabel hasText='false'/>"
                + "<y:NodeLabel>%s<y:LabelModel/> </y:NodeLabel></y:ShapeNode></data></node>";
        String edge = "<edge source='%s' target='%s' directed='true'><data key='g'><y:PolyLineEdge>"
                + "<y:Arrows source='%s' target='%s'/></y:PolyLineEdge></data></edge>";
        String graph = "<node id='n0'><graph>" + node.formatted("n0::n0", "cpu") + node.formatted("n0::n1", "gpu")
                + "</graph></node>" + node.formatted("n1", "nic")
                + edge.formatted("n0::n0", "n0::n1", "none", "none")
                + edge.formatted("n0::n0", "n1", "none", "standard")
                + edge.formatted("n0::n1", "n1", "standard", "none");
        assertThat(listed(read("net.graphml", document("<key id='g' yfiles.type='graphics'/>", graph))))
                .isEqualTo("cpu gpu nic / cpu gpu / cpu -> nic / nic -> gpu");
        assertThat(notes).singleElement().asString().contains("no arrowhead");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <node id='c'><data key='type'/></node> | 'type' is not declared
            <node id='a'/>                         | two nodes with one id
            <no                                    | net.graphml:1: this is not valid XML
            <hyperedge/>                           | hyperedge
            <edge source='a' target='zed'/>        | unknown node 'zed'
            </graph><graph>                        | a second graph begins
            </graph></graphml><graphml><graph>     | this is not valid XML
            """)
    void aFaultIsNamed(String elements, String message) {
        assertRefusal(() -> read("net.graphml", document("", TWO_NODES + elements)))
                .contains(message);
    }

    @Test
    void deepNestingAndOtherXmlAreRefused() {
        assertRefusal(() -> read("net.graphml", document("", "<x>".repeat(3_000) + "</x>".repeat(3_000))))
                .containsPattern("nested more than|depth of");
        assertRefusal(() -> read("net.xml", "<system/>")).contains("save the graph as GraphML");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[<!ENTITY x SYSTEM '%s'>]", "SYSTEM '%s'", "[<!ENTITY %% p SYSTEM '%s'> %%p;]"})
    void xmlLoadsNoOtherFile(String doctype) {
        Path other = save("other.dtd", "<!ENTITY x 'loaded'>");
        String text = "<!DOCTYPE graphml " + doctype.formatted(other.toUri()) + "><graphml><graph>"
                + "<node id='a'/><node id='&x;'/><edge source='a' target='&x;'/></graph></graphml>";
        assertRefusal(() -> read("net.graphml", text)).contains("DOCTYPE").doesNotContain("loaded");
    }

    private static String document(String keys, String graph) {
        return "<graphml xmlns:y='http://www.yworks.com/xml/graphml'>" + keys + "<graph>" + graph
                + "</graph></graphml>";
    }
}
