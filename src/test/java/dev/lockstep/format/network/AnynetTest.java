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
        assertThat(listed(read("anynet_file", text))).isEqualTo("0 1 2 / switches: r0 / 0 r0 / 1 r0 / 2 r0");
        assertThat(String.join("\n", notes)).contains("as a title", "ignored the latencies", "counted once");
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
            """)
    void aFaultIsNamedWithItsLine(String text, String message) {
        assertRefusal(() -> read("net.anynet", text)).contains(message);
    }
}
