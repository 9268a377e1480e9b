package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GexfReaderTest extends NetworkFileTestBase {
    @Test
    void labelsColumnsDefaultsDirectionsAndGroupsAreTaken() {
        assertThat(listed(read("net.gexf", """
                <gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz">
                  <graph defaultedgetype="directed">
                    <attributes class="node"><attribute id="0" title="type"/></attributes>
                    <attributes class="edge"><attribute id="0" title="lanes"><default>2</default></attribute></attributes>
                    <nodes>
                      <node id="0" label="cpu"><viz:size value="10.0"/></node>
                      <node id="9" label="rack"><nodes><node id="1" label="gpu"/></nodes></node>
                      <node id="2" label="hub"><attvalues><attvalue for="0" value="switch"/></attvalues></node>
                    </nodes>
                    <edges>
                      <edge id="0" source="0" target="2" weight="2.5"/>
                      <edge source="1" target="2" type="undirected"><attvalues><attvalue for="0" value="3"/></attvalues></edge>
                    </edges>
                  </graph>
                </gexf>
                """))).isEqualTo("cpu gpu / switches: hub / cpu -> hub 2 / gpu hub 3");
        assertThat(notes).singleElement().asString().contains("ignored weight;");
    }
}
