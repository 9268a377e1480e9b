package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrafficCommandTest {
    private static final String SWEEP = "traffic mesh:4x4 --rate 0.1,0.9 --warmup 500 --cycles 3000";

    @TempDir
    Path folder;

    private CommandRun replay(String table) throws IOException {
        return CommandRun.of(
                "traffic mesh:4x4 --json --packets", Files.writeString(folder.resolve("packets.csv"), table));
    }

    @Test
    void jsonHasAnEntryForEachRateAndNoLatencyInSaturation() {
        JsonNode json = CommandRun.of(SWEEP + " --json").exits(0).json();
        assertThat(json).extracting(run -> run.get("offered").asDouble()).containsExactly(0.1, 0.9);
        assertThat(json).extracting(run -> run.get("saturated").asBoolean()).containsExactly(false, true);
        assertThat(json).allMatch(run -> run.get("deadlock").isNull());
        assertThat(json).allMatch(run -> run.get("cycles").asLong() >= 3_500);
        assertThat(json).allMatch(run -> run.get("flitHops").asLong() > 0);
        assertThat(json.at("/0/latency").asDouble())
                .isStrictlyBetween(
                        json.at("/0/latencyLow").asDouble(),
                        json.at("/0/latencyHigh").asDouble());
        assertThat(json.at("/1/latency").isNull()).isTrue();
    }

    @Test
    void aSweepNamesTheSaturationPointAndSavesATableAndAPlot() throws IOException {
        Path table = folder.resolve("load.csv");
        Path plot = folder.resolve("load.svg");
        assertThat(CommandRun.of(SWEEP + " -o", table, "-o", plot).exits(0).out())
                .contains("The saturation point lies between 0.1 and 0.9.");
        assertThat(Files.readAllLines(table))
                .satisfiesExactly(
                        header -> assertThat(header).startsWith("offered,accepted,saturated,latency,"),
                        light -> assertThat(light).matches("0.1,[0-9.]+,false,[0-9.]+,.*"),
                        heavy -> assertThat(heavy).matches("0.9,[0-9.]+,true,,.*"));
        assertThat(plot).content().contains("<svg");
    }

    @Test
    void aDeadlockIsToldFromSaturation() {
        String line = "traffic ring:12 --routing minimal --vcs 1 --rate 0.9";
        assertThat(CommandRun.of(line).exits(1).out())
                .contains("Deadlock at 0.9", "and waits for")
                .doesNotContain("saturat");
        JsonNode run = CommandRun.of(line + " --json").exits(1).json().get(0);
        assertThat(run.get("saturated").asBoolean()).isFalse();
        assertThat(run.get("deadlock")).hasSizeGreaterThan(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            torus:4x4 --vcs 1                   | use --vcs 2 or more
            kautz:2,3 --vcs 1                   | use --vcs 2 or more
            mesh:4x4 --vcs 0                    | --vcs must be from 1
            mesh:4x4 --rate 0.5,1.5             | at most 1, not 1.5
            mesh:4x4 --rate 0                   | above 0
            mesh:4x4 --rate NaN                 | above 0
            mesh:4x4 --rate ,                   | --rate
            mesh:4x4 --cycles 0                 | --cycles must be from 1
            mesh:4x4 --pattern tornadoe         | did you mean 'tornado'
            mesh:4x4 --pattern hotspot:16       | unknown node '16'
            mesh:4x4 --pattern my.csv           | write --packets my.csv
            mesh:3x3 --pattern bitrev           | a power of 2
            mesh:4x2 --pattern transpose        | a power of 4
            petersen --routing dimension-order  | use --routing up-down
            mesh:4x4 --packets p.csv --rate 0.1 | drop --rate
            mesh:4x4 -o load.eps                | end it in .csv
            mesh:4x4 --channels load.png        | .svg for a heat map
            mesh:40x40 --channels load.svg      | at most 1,024 nodes
            mesh:4x4 --channels a.csv -o a.csv  | a file of its own
            """)
    void anImpossibleSettingIsRefused(String arguments, String message) {
        assertThat(CommandRun.of("traffic " + arguments).refusal()).contains(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cycle,source,destination,flits\n0,0,3,16\n100,5,6,4\n",
                "0 0 3\n100 5 6 4",
                "\uFEFFMy packets\r\n\r\nSrc;Dst;Time (cycles);Size\r\n5;6;100,0;4\r\n0;3;0;\r\n",
                "Takt\tvon\tnach\n0\t0.0\t3\n100\t5\t6\t4\n"
            })
    void timedPacketsGiveTheSameResultHoweverTheyAreSaved(String table) throws IOException {
        JsonNode run = replay(table).exits(0).json().get(0);
        assertThat(run.get("latency").asDouble()).isEqualTo((37 + 15) / 2.0);
        assertThat(run.get("cycles").asInt()).isEqualTo(115);
        assertThat(run.get("flitHops").asInt()).isEqualTo(3 * 16 + 4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0,0,3/1,2,99                       | packets.csv:2: unknown node '99'
            0,0,3/-1,2,3                       | packets.csv:2: a cycle must be a whole number
            0,0,3/1,2                          | packets.csv:2: '1 2' is no packet
            0,0,3,0                            | packets.csv:1: a packet's flits
            source,destination/0,3             | has no column 'cycle'
            cycle,source,destination,bytes/0,0,3,64 | the column 'bytes' is unknown
            cycle,source,destination           | lists no packets
            """)
    void aFaultInThePacketsIsNamedWithItsLine(String lines, String message) throws IOException {
        assertThat(replay(lines.replace('/', '\n')).refusal()).contains(message);
    }

    @Test
    void theTableIsNeverWrittenOverThePackets() throws IOException {
        Path packets = Files.writeString(folder.resolve("packets.csv"), "0,0,1\n");
        assertThat(CommandRun.of("traffic ring:4 --packets", packets, "-o", packets)
                        .refusal())
                .contains("the input");
        assertThat(packets).hasContent("0,0,1");
    }

    @Test
    void queueingAtTheSourceIsToldFromTheLatencyInTheNetwork() throws IOException {
        JsonNode run = replay("cycle,source,destination,flits\n0,5,6,4\n0,5,6,4\n")
                .exits(0)
                .json()
                .get(0);
        assertThat(run.get("deliveries"))
                .extracting(one -> List.of(
                        one.get("latency").asInt(),
                        one.get("queueing").asInt(),
                        one.get("networkLatency").asInt()))
                .containsExactly(List.of(15, 0, 15), List.of(19, 4, 15));
        assertThat(run.get("queueing").asDouble()).isEqualTo(2);
        assertThat(run.get("channels"))
                .filteredOn(one -> one.get("flits").asInt() > 0)
                .extracting(one -> one.get("channel").asText() + " " + one.get("flits"))
                .containsExactly("5->6 8");
    }

    @Test
    void theLoadsOfTheChannelsAreSavedAsATableAndAHeatMap() throws IOException {
        Path network = Files.writeString(folder.resolve("line.edges"), "=a b<c\nb<c d\n");
        Path packets = Files.writeString(folder.resolve("packets.csv"), "0,=a,b<c,39\n");
        Path table = folder.resolve("loads.csv");
        Path map = folder.resolve("loads.svg");
        assertThat(CommandRun.of("traffic", network, "--packets", packets, "--channels", table, "--channels", map)
                        .exits(0)
                        .out())
                .contains("=a->b<c  39 flits  78%");
        assertThat(Files.readAllLines(table))
                .hasSize(5)
                .startsWith("offered,from,to,lane,flits,load", "13.0,'=a,b<c,0,39,0.78");
        assertThat(map).content().contains("<title>=a-&gt;b&lt;c: 78%</title>", "<title>d-&gt;b&lt;c: 0%</title>");
    }

    @Test
    void aLinkHasALatencyOfItsOwn() throws IOException {
        assertThat(latencies("line.edges", "0 1\n1 2 6cycles\n", "0,1,0,1\n100,1,2,1\n"))
                .containsExactly(12, 17);
    }

    /** The latencies are those that BookSim 2 measures on this file, by source and then by destination. */
    @Test
    void theLatenciesOfAnAnynetFileHoldOneWayAsInBookSim() throws IOException {
        String network = """
      router 0 node 0 router 1 10 router 2 3
      router 1 node 1 router 2 2
      router 2 node 2 router 3 7
      router 3 node 3 router 2 4
      """;
        String packets = IntStream.range(0, 16)
                .mapToObj(pair -> 100 * pair + "," + pair / 4 + "," + pair % 4 + "\n")
                .collect(Collectors.joining());
        assertThat(latencies("net.anynet", network, packets))
                .containsExactly(22, 34, 30, 49, 27, 22, 28, 48, 27, 27, 22, 42, 36, 36, 33, 22);
    }

    @Test
    void theLatencyOfANodeIsHonoured() throws IOException {
        assertThat(latencies("net.anynet", "router 0 node 0 node 1 node 2 node 3 9\n", "0,0,1,1\n100,0,3,1\n"))
                .containsExactly(17, 17 + 8);
    }

    @Test
    void aGridWithParallelLinksIsStillAGridAndCarriesMore() {
        String saturated = " --routing dimension-order --rate 1 --warmup 500 --cycles 2000 --json";
        double single = CommandRun.of("traffic mesh:8x8" + saturated)
                .exits(0)
                .json()
                .at("/0/accepted")
                .asDouble();
        assertThat(CommandRun.of("traffic mesh:8x8+links:2" + saturated)
                        .exits(0)
                        .json()
                        .at("/0/accepted")
                        .asDouble())
                .isGreaterThan(1.2 * single);
    }

    private List<Integer> latencies(String name, String network, String packets) throws IOException {
        return CommandRun.of(
                        "traffic --json",
                        Files.writeString(folder.resolve(name), network),
                        "--packets",
                        Files.writeString(folder.resolve("packets.csv"), packets))
                .exits(0)
                .json()
                .at("/0/deliveries")
                .valueStream()
                .map(one -> one.get("latency").asInt())
                .toList();
    }
}
