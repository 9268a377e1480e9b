package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Families;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnynetTest extends NetworkFileTestBase {
    @Test
    void aRouterWithOneNodeIsThatTerminalAndAnyOtherIsASwitch() {
        String text = "Two routers / router 0 node 0 node 1 router 1 10 /  / Router 1\tnode 2 router 0 10";
        assertThat(listed(read("anynet_file", text, FigureUse.CYCLES)))
                .isEqualTo("0 1 2 / switches: r0 / 0 r0 / 1 r0 / 2 r0 10cycles");
        assertThat(notes).singleElement().asString().contains("as a title");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            router 0 node 0 router 1 10 / router 1 node 1            | 0 1 / 0 -> 1 10cycles / 1 -> 0
            router 0 node 0 router 1 10 / router 1 node 1 router 0   | 0 1 / 0 -> 1 10cycles / 1 -> 0
            router 0 node 0 router 1 10 / router 1 node 1 router 0 3 | 0 1 / 0 -> 1 10cycles / 1 -> 0 3cycles
            router 0 node 0 router 1 10 router 1 / router 1 node 1 1 | 0 1 / 0 1
            router 0 node 0 node 1 9                  | 0 1 / switches: r2 / 0 r2 / 1 r2 9cycles
            node 1 router 0 9 / router 0 node 0 node 1 | 0 1 / switches: r2 / 0 r2 / 1 r2 9cycles
            router 2 node 0 9 router 3 / router 3 node 1 | 0 1 / switches: r2 r3 / 0 r2 9cycles / 1 r3 / r2 r3
            """)
    void aLatencyHoldsOneWayBetweenRoutersAndBothWaysAtANode(String text, String expected) {
        Path file = folder.resolve("copy.anynet");
        NetworkLoader.write(read("net.anynet", text, FigureUse.DESCRIPTION), file, notes::add);
        assertThat(listed(read("net.anynet", text, FigureUse.CYCLES)).replace("r0", "r2"))
                .isEqualTo(expected);
        assertThat(listed(NetworkLoader.load(file.toString(), LinkOptions.of(FigureUse.CYCLES), notes::add)))
                .isEqualTo(expected);
    }

    @Test
    void whereStepsAreCountedALoneNodeIsItsRouterWhateverItsLatency() {
        assertThat(listed(read("net.anynet", "router 0 node 0 9 router 1 / router 1 node 1")))
                .isEqualTo("0 1 / 0 1");
        assertThat(notes).singleElement().asString().contains("ignored the latency from router 0 to node 0");
    }

    @Test
    void theUserIsToldOfFiguresThatCannotBeWritten() {
        NetworkLoader.write(read("net.edges", "0 1 5GB/s"), folder.resolve("net.anynet"), notes::add);
        assertThat(notes).singleElement().asString().contains("are lost");
    }

    @Test
    void eachLinkIsWrittenOnceAndReadsBack() {
        Path file = folder.resolve("ring.anynet");
        NetworkLoader.write(Families.parse("ring:3"), file, notes::add);
        assertThat(file).hasContent("router 0 node 0 router 1 router 2\nrouter 1 node 1 router 2\nrouter 2 node 2\n");
        assertThat(NetworkLoader.load(file.toString(), notes::add)).isEqualTo(Families.parse("ring:3"));
        assertThat(notes).isEmpty();
    }

    @Test
    void oneWayLinksCannotBeWritten() {
        assertRefusal(() -> NetworkLoader.write(Families.parse("kautz:2,2"), folder.resolve("k.anynet"), notes::add))
                .contains("no one-way or parallel links");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            router 0 node 0 router 0          | net.anynet:1: router 0 is linked to itself
            router 0 node 0 / router 1 node 0 | net.anynet:2: node 0 is on routers 0 and 1
            node 0 node 1                     | join each to a router
            router 0 node 0 ruoter 1          | did you mean 'router'
            router 0 node 0 router            | the id of a router
            router 0 node 0 router 1 0        | the latency from router 0 to router 1 in cycles must be
            """)
    void aFaultIsNamedWithItsLine(String text, String message) {
        assertRefusal(() -> read("net.anynet", text)).contains(message);
    }
}
