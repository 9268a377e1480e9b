package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.Lockstep;
import dev.lockstep.schedule.Problems;
import dev.lockstep.workflow.faults.FailureClass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Groups, sums, sizes for each pair and placements, through every command. */
class ApplicationTrafficTest {
    private static final String SIZED = "ring:4 allreduce@stride:2=4MB+alltoall@block:2=1MB --bandwidth 1GB/s";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"alltoall@block:8, 8", "allgather@block:8+allgather@stride:8, 4"})
    void groupsOnATorusAreProvenOptimal(String collective, int steps) {
        JsonNode json = run("evolve torus:8x8 --generations 20 --json -o", file(), collective)
                .json();
        assertThat(json.get("steps").asInt()).isEqualTo(steps);
        assertThat(run("validate --json", file()).json().get("optimal").asBoolean())
                .isTrue();
    }

    @Test
    void aSkewedMatrixOnASwitchTakesAsLongAsItsBusiestRank() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        long[] loads = new long[32];
        StringBuilder matrix = new StringBuilder();
        for (int cell = 0; cell < 256; cell++) {
            long bytes = cell / 16 == cell % 16 ? 0 : (long) (1e5 / Math.pow(random.nextDouble(0.01, 1), 0.8));
            loads[cell / 16] += bytes;
            loads[16 + cell % 16] += bytes;
            matrix.append(bytes).append(cell % 16 == 15 ? "\n" : ",");
        }
        Path file = Files.writeString(folder.resolve("a+b.csv"), matrix);
        JsonNode json = run("evolve --bandwidth 1GB/s --generations 2 --json switch:16", "alltoallv:" + file)
                .json();
        double busiest = Arrays.stream(loads).max().orElseThrow() / 1e3;
        assertThat(json.get("timeBound").asDouble()).isCloseTo(busiest, within(1e-3));
        assertThat(json.get("time").asDouble()).isLessThan(1.05 * busiest);
        assertThat(CommandRun.of("evolve switch:16 --bandwidth 1GB/s -o", file, "alltoallv:" + file)
                        .refusal())
                .containsAnyOf("would replace the input", "read back as a table");
    }

    @Test
    void aPlacementIsComparedWithRanksInOrderAndStaysWithItsFile() {
        JsonNode json = run("evolve hypercube:4 halo:4x4 --place --generations 30 --json -o", file())
                .json();
        assertThat(json.get("steps").asInt()).isOne();
        assertThat(json.get("inOrder").asInt()).isEqualTo(2);
        assertThat(json.get("optimal").asBoolean()).isTrue();
        assertThat(json.get("placement")).hasSize(16).doesNotHaveDuplicates();
        for (String command : List.of(
                "validate --json", "validate --network hypercube:4 --collective halo:4x4 --json",
                "evolve hypercube:4 halo:4x4 --json --from", "evolve --fail-link 0-1 --generations 2 --json --from")) {
            assertThat(run(command, file()).json().get("placement")).isEqualTo(json.get("placement"));
        }
        assertThat(CommandRun.of("evolve --place --from", file()).refusal()).contains("add --fresh");

        run("export --to mpi", file(), "-o", folder.resolve("a.c"));
        run("export --to simgrid", file(), "-o", folder.resolve("b.xml"));
        List<String> names = StreamSupport.stream(json.get("placement").spliterator(), false)
                .map(JsonNode::asText)
                .toList();
        assertThat(folder.resolve("a.hosts"))
                .hasContent(String.join("\n", names))
                .hasSameTextualContentAs(folder.resolve("b.hosts"));
    }

    @Test
    void aPlacementThatMayNotBeTheBestIsNotCalledOptimal() throws IOException {
        String line = "evolve ring:8 shift:2 --place --generations 0 -o";
        assertThat(run(line, file()).out())
                .contains("2 steps, optimal for this placement", "no placement takes less than 1 step");
        assertThat(Files.readString(file())).contains("\"optimal\": false", "\"optimalForPlacement\": true");
        assertThat(run("validate", file()).out()).contains("Optimal for this placement");
        JsonNode json = run("validate --json", file()).json();
        assertThat(json.get("optimal").asBoolean()).isFalse();
        assertThat(json.get("lowerBound").asInt()).isOne();
        assertThat(json.get("placementBound").asInt()).isEqualTo(2);
        assertThat(run("bounds ring:8 shift:2 --place").out()).contains("for every placement: 1 step");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ring:4 allreduce@stride:2+broadcast+shift:1",
                "ring:4 reduce@block:2+alltoall --sync timed",
                SIZED
            })
    void aSumGoesThroughEveryCommand(String problem) {
        run("evolve " + problem + " --generations 1 -o", file());
        run("simulate", file());
        run("show", file(), "-o", folder.resolve("a.html"));
        assertThat(run("compare --from", file()).out()).contains(" + ");
        Path table = folder.resolve("a.csv");
        run("export --to csv", file(), "-o", table);
        String[] words = problem.split(" ", 2);
        int chunks = Lockstep.read(file()).chunks();
        run("validate --chunks " + chunks + " --network " + words[0] + " --collective " + words[1], table);
        run("evolve --generations 1 --fail-node 3 --from", file());
        run("evolve " + problem + " --generations 1 --fail-link 0-1 --from", file());
        for (String format : List.of("msccl", "msccl-xml", "pytorch", "mpi-library")) {
            assertThat(CommandRun.of("export --to " + format, file(), "-o", folder.resolve("b"))
                            .refusal())
                    .contains("use --to mpi");
        }
    }

    @Test
    void theBoundOfAPlacementHoldsForAnyChunks() {
        JsonNode json = run("evolve torus:3x3 halo:3 --size 1MB --bandwidth 1GB/s --place --generations 3 --json")
                .json();
        assertThat(json.get("placementBound").asDouble()).isLessThan(1_000);
    }

    @Test
    void onlyFailuresThatKeepTheGroupsAreAlike() {
        assertThat(FailureClass.of(Problems.of("ring:4 allgather@block:2"))).hasSize(3);
        assertThat(run("faults ring:4 reduce@block:2 --generations 1").out()).contains("the root '0' has failed");
    }

    @Test
    void aSizeFillsInAtEachSizeOfAComparison() {
        JsonNode json =
                run("compare ring:4 allgather@block:2=1KB+shift:1 --bandwidth 1GB/s --size 1KB,1MB --generations 0 --json")
                        .json();
        assertThat(json.get("sizes")).map(JsonNode::asInt).containsExactly(2_000, 1_001_000);
    }

    @Test
    void aComparisonSaysWhereItPlacedTheRanks() {
        String steps = "compare mesh:2x3 halo:4 --place --generations 1 --flits 4";
        String bytes = "compare mesh:2x3 halo:4 --place --generations 1 --size 1KB,2KB --bandwidth 1GB/s --chunks 1";
        assertThat(run(steps + " --json").json().get("placement")).hasSize(4);
        assertThat(run(bytes + " --json").json().get("placements")).hasSize(2).allMatch(ranks -> ranks.size() == 4);
        assertThat(run(bytes).out()).contains("lower bound, as placed");
    }

    private Path file() {
        return folder.resolve("schedule.json");
    }

    private static CommandRun run(String line, Object... more) {
        return CommandRun.of(line, more).exits(0);
    }
}
