package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Families;
import dev.lockstep.network.FaultInjector;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.network.NetworkMetrics;
import dev.lockstep.network.RandomNetworks;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkLoaderTest extends NetworkFileTestBase {
    private static final List<String> NAMES = List.of(
            "7",
            "-3",
            "007",
            "gpu 0",
            "a,b",
            "a;b",
            "gpu#1",
            "say \"x\"",
            "<script>",
            "=1+1",
            "é&ü",
            "北京",
            "graph",
            "to");

    @ParameterizedTest
    @ValueSource(strings = {"edges", "csv", "dot", "graphml", "gml", "edges.gz"})
    void aRandomNetworkReadsBackEqual(String extension) {
        Random random = new Random(1);
        Path file = folder.resolve("net." + extension);
        for (int trial = 0; trial < 60; trial++) {
            Network numbered = RandomNetworks.any(random, 10);
            Network network = trial % 2 == 0 ? numbered : renamed(numbered, random);
            NetworkLoader.write(network, file, notes::add);
            assertThat(NetworkLoader.load(file.toString(), notes::add)).isEqualTo(network);
        }
        assertThat(notes).isEmpty();
    }

    @Test
    void aNetworkWithoutSwitchesReadsBackFromMsccl() {
        Network network = RandomNetworks.digraph(new Random(2), 6, 0, 14);
        Path file = folder.resolve("net.json");
        NetworkLoader.write(network, file, notes::add);
        assertThat(NetworkLoader.load(file.toString(), notes::add)).isEqualTo(network);
    }

    @Test
    void theUserIsToldWhenAFormatLosesTheNames() {
        NetworkLoader.write(read("named.edges", "cpu gpu"), folder.resolve("net.json"), notes::add);
        assertThat(notes).singleElement().asString().contains("'cpu' is 0");
    }

    @Test
    void aNameThatWouldReadBackAsSomethingElseIsNotWritten() {
        Network network = read("net.dot", "graph { \"gpu[0-1]\" -- cpu }");
        Path file = folder.resolve("net.edges");
        assertRefusal(() -> NetworkLoader.write(network, file, notes::add)).contains("write .graphml");
        assertThat(file).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"edges", "csv", "dot", "graphml", "gml", "anynet"})
    void aDamagedFileIsReadOrRefusedInOneLine(String extension) throws IOException {
        Path file = folder.resolve("net." + extension);
        NetworkLoader.write(read("source.edges", "switches: s / a s 5GB/s 3cycles / b s / a b"), file, notes::add);
        String text = Files.readString(file);
        Random random = new Random(4);
        String marks = "{}[]<>\"\\/#-=:;,\n 0a";
        for (int trial = 0; trial < 100; trial++) {
            int start = random.nextInt(text.length());
            String damaged = text.substring(0, start)
                    + marks.charAt(random.nextInt(marks.length()))
                    + text.substring(Math.min(text.length(), start + random.nextInt(8)));
            Files.writeString(file, damaged);
            Throwable thrown = catchThrowable(() -> NetworkLoader.load(file.toString(), notes::add));
            if (thrown != null) {
                assertThat(thrown)
                        .as(damaged)
                        .isInstanceOf(InputException.class)
                        .message()
                        .hasLineCount(1);
            }
        }
    }

    @Test
    void aModifierMayFollowAFile() {
        assertThat(NetworkLoader.load(save("a+b.edges", "0 1") + "+links:3", notes::add))
                .isEqualTo(Families.parse("ring:2+links:3"));
    }

    @Test
    void aMissingFileIsNotTakenForAMisspeltSpec() {
        assertRefusal(() -> NetworkLoader.load("absent.edges", notes::add)).contains("no such file");
    }

    @Test
    void theShippedNetworksAreConnectedAndAreWhatTheySay() {
        assertThat(new File("topologies").listFiles())
                .isNotEmpty()
                .allSatisfy(file -> assertThat(
                                NetworkMetrics.of(shipped(file.getName())).disconnectedPair())
                        .isEmpty());
        assertThat(notes).isEmpty();
        assertThat(shipped("fat-octagon.edges")).isEqualTo(Families.parse("octagon+fat:2"));
        assertThat(shipped("damaged-mesh.edges"))
                .isEqualTo(FaultInjector.apply(Families.parse("mesh:6x6"), List.of("3-4,21-27,22-23"), List.of("14")));
        Network dgx = shipped("dgx1.edges");
        assertThat(IntStream.range(0, dgx.nodes()).map(dgx::outDegree))
                .hasSize(8)
                .containsOnly(6);
        assertThat(shipped("cluster-3x8.edges").terminals()).isEqualTo(24);
    }

    @ParameterizedTest
    @CsvSource({
        "dgx1, 8",
        "dgx2x2, 32",
        "ndv2x2, 16",
        "ndv2x4, 32",
        "a100x2, 16",
        "a100x4, 32",
        "mi250x1, 16",
        "mi250x2, 32"
    })
    void theShippedMachinesStateEveryFigure(String name, int gpus) {
        Network machine =
                NetworkLoader.load("topologies/" + name + ".edges", LinkOptions.of(FigureUse.BYTES), notes::add);
        assertThat(machine.terminals()).isEqualTo(gpus);
        assertThat(notes).isEmpty();
    }

    private Network shipped(String name) {
        return NetworkLoader.load("topologies/" + name, LinkOptions.of(FigureUse.DESCRIPTION), notes::add);
    }

    private static Network renamed(Network network, Random random) {
        int[] order = RandomNetworks.shuffled(random, NAMES.size());
        NetworkBuilder builder = new NetworkBuilder("renamed");
        builder.addTerminal("first");
        IntStream.range(1, network.terminals()).forEach(node -> builder.addTerminal(NAMES.get(order[node])));
        IntStream.range(network.terminals(), network.nodes())
                .forEach(node -> builder.addSwitch(NAMES.get(order[node])));
        IntStream.range(0, network.channels()).forEach(c -> builder.addChannel(network.from(c), network.to(c)));
        return builder.build();
    }
}
