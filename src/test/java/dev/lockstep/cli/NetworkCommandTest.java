package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkCommandTest {
    @Test
    void itPrintsSizeDegreeAndDistances() {
        // On a line of 3, four ordered pairs are 1 hop apart and two are 2.
        assertThat(CommandRun.of("network mesh:3").exits(0).out().lines())
                .containsExactly(
                        "mesh:3",
                        "  nodes          3 terminals",
                        "  channels       4 (2 links)",
                        "  degree         1 to 2",
                        "  diameter       2 hops",
                        "  mean distance  1.333 hops");
        JsonNode json = CommandRun.of("network switch:4 --json").exits(0).json();
        assertThat(json.get("switches").asInt()).isOne();
        assertThat(json.get("maxDegree").asInt()).isEqualTo(4);
        assertThat(json.get("meanDistance").asDouble()).isEqualTo(2);
    }

    @Test
    void itPrintsTheRangeOfTheLinksFigures() {
        assertThat(CommandRun.of("network topologies/ndv2x2.edges").exits(0).out())
                .contains("12.5 GB/s (100 Gb/s) to 50 GB/s (400 Gb/s)", "0.7 us to 1.3 us");
        JsonNode json = CommandRun.of("network ring:4 --bandwidth 8Gb/s --latency 3cycles --json")
                .exits(0)
                .json();
        assertThat(json.get("maxBandwidth").asLong()).isEqualTo(1_000_000_000L);
        assertThat(json.get("minLatency").asInt()).isEqualTo(3);
        assertThat(json.get("latencyUnit").asText()).isEqualTo("cycles");
    }

    @Test
    void aDamagedNetworkIsSavedWithItsNames(@TempDir Path folder) {
        Path file = folder.resolve("damaged.csv");
        CommandRun.of("network ring:4 --fail-node 1 -o", file).exits(0);
        assertThat(file).hasContent("from,to,capacity,direction\n0,3,1,both\n2,3,1,both\n");
    }

    @Test
    void theFileThatIsReadIsNeverReplaced(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("mine.edges"), "0 1\n1 2 # mine\n");
        assertThat(CommandRun.of("network --fail-node 2 -o", file, file).refusal())
                .contains("would replace the input");
        assertThat(file).hasContent("0 1\n1 2 # mine\n");
    }

    @Test
    void aSplitNetworkIsNamedAndHasNoDiameter() {
        assertThat(CommandRun.of("network mesh:3 --fail-link 1-2").exits(0).out())
                .contains("mesh:3 without link 1-2", "no path leads from '2' to '0'");
        assertThat(CommandRun.of("network mesh:3 --fail-link 1-2 --json")
                        .json()
                        .get("diameter")
                        .isNull())
                .isTrue();
    }

    @Test
    void withoutANetworkItListsTheFamilies() {
        assertThat(CommandRun.of("network").exits(0).out()).contains("dragonfly:P,A,H", "octagon+fat:2");
        assertThat(CommandRun.of("network -o x.edges").refusal()).contains("the network is missing");
        assertThat(CommandRun.of("network --fail-node 3").refusal()).contains("the network is missing");
    }

    @Test
    void aFileNameThatGivesNoFormatIsRefused(@TempDir Path folder) {
        assertThat(CommandRun.of("network ring:4 -o", folder.resolve("ring.png"))
                        .refusal())
                .contains(".graphml");
    }
}
