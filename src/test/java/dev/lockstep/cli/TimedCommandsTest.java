package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Problems in cycles and in bytes, from the flags to the file and through the commands that read it. */
class TimedCommandsTest {
    private static final String BRIEF = " --generations 2 --threads 1";
    private static final String CYCLES = "ring:5 alltoall --sync timed --flits 8 --startup 3 --link-latency 2";
    private static final String BYTES = "ring:4 allgather --size 4MB --bandwidth 1GB/s --latency 1us --startup 2us";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {CYCLES, BYTES})
    void theFileKeepsItsMachineAndEveryJudgeGivesTheSameTime(String problem) throws IOException {
        Path log = folder.resolve("log.csv");
        Path file = folder.resolve("timed.json");
        JsonNode found = json("evolve " + problem + BRIEF + " -o", file, "--log", log);
        JsonNode judged = json("validate", file);

        assertThat(Files.readAllLines(log).get(0)).endsWith(",time,cycles,bound");
        assertThat(found.has("steps") || found.has("lowerBound")).isFalse();
        for (String key : List.of("unit", "time", "deadlockFree", "algbw", "busbw")) {
            assertThat(judged.get(key)).as(key).isEqualTo(found.get(key));
        }
        assertThat(json("simulate", file).get(problem.equals(BYTES) ? "time" : "cycles"))
                .isEqualTo(found.get("time"));
        assertThat(json("bounds " + problem).get("timeBound").asDouble())
                .isPositive()
                .isLessThanOrEqualTo(found.get("time").asDouble());
    }

    /** 1 MB over one link of 1 GB/s takes 1,000 us, and the start-up and the latency add 3 us. */
    @Test
    void theSummaryInBytesGivesTheTimeTheBandwidthsAndTheLimit() {
        String line = "evolve mesh:2 allgather --size 2MB --bandwidth 1GB/s --latency 1us --startup 2us" + BRIEF;
        JsonNode found = json(line);

        assertThat(found.get("time").asDouble()).isEqualTo(1_003);
        assertThat(found.get("algbw").asDouble()).isCloseTo(2 / 1.003, within(1e-3));
        assertThat(found.get("busbw").asDouble()).isCloseTo(1 / 1.003, within(1e-3));
        assertThat(CommandRun.of(line).exits(0).out())
                .contains("1,003 us, optimal", "algbw 1.99", "on time in the message simulator");
    }

    @Test
    void theSummaryInCyclesSaysWhetherLateStartsCanDeadlock() {
        assertThat(CommandRun.of("evolve mesh:3 scatter --sync timed" + BRIEF)
                        .exits(0)
                        .out())
                .contains("no stall in the flit simulator", "free of deadlock under any timing");
    }

    @ParameterizedTest
    @ValueSource(strings = {CYCLES, BYTES + " --packing off"})
    void aRepairAvoidsTheFailureAndKeepsSomeTransfers(String problem) {
        Path before = folder.resolve("before.json");
        Path after = folder.resolve("after.json");
        JsonNode first = json("evolve " + problem + " --chunks 2" + BRIEF + " -o", before);

        JsonNode repaired = json("evolve --fail-link 0-1" + BRIEF + " --from", before, "-o", after);

        assertThat(repaired.get("changed").asInt())
                .isPositive()
                .isLessThan(repaired.get("transfers").asInt());
        assertThat(repaired.get("timeBound").asDouble())
                .isGreaterThan(first.get("timeBound").asDouble());
        assertThat(json("validate", after).get("time")).isEqualTo(repaired.get("time"));
        assertThat(json("evolve --fail-node 2" + BRIEF + " --from", before)
                        .get("transfers")
                        .asInt())
                .isLessThan(first.get("transfers").asInt());
    }

    /** Piece by piece, the 2 us of start-up would be paid many times over. */
    @ParameterizedTest
    @ValueSource(strings = {"allreduce --ports 1", "allgather --ports 1", "alltoall"})
    void aRepairOfPackedTransfersStaysPacked(String collective) {
        Path before = folder.resolve("before.json");
        JsonNode first = json(
                "evolve hypercube:3 " + collective + " --size 1KB --bandwidth 25GB/s --latency 0.7us --startup 2us"
                        + BRIEF + " -o",
                before);

        JsonNode repaired = json("evolve --fail-link 0-1" + BRIEF + " --from", before);

        assertThat(repaired.get("time").asDouble())
                .isLessThan(2 * first.get("time").asDouble());
    }

    /** Without a link, the end of the line takes in three blocks of 1 MB over one channel. */
    @Test
    void faultsAreTabulatedInMicroseconds() {
        JsonNode table = json(
                "faults ring:4 allgather --size 4MB --bandwidth 1GB/s --latency 0 --chunks 2 --packing off" + BRIEF);

        assertThat(table.get("unit").asText()).isEqualTo("us");
        assertThat(table.at("/intact/time").asDouble()).isEqualTo(1_500);
        assertThat(table.at("/failures/0/failure").asText()).isEqualTo("link 0-1");
        assertThat(table.at("/failures/0/time").asDouble()).isEqualTo(3_000);
    }

    @Test
    void anExperimentOfTimedRowsPassesItsCheck() throws IOException {
        Path experiment = Files.writeString(folder.resolve("mine.yaml"), """
        network: ring:4
        collective: allgather
        generations: 1
        textbook: true
        cases:
          - {sync: [timed, barrier], flits: 4}
          - {size: 1KB, chunks: 1, bandwidth: 1GB/s, latency: 1us}
        """);
        Path results = folder.resolve("results");

        CommandRun.of("reproduce", experiment, "-o", results).exits(0);

        assertThat(json("reproduce --check -o", results).get("schedules").asInt())
                .isEqualTo(3);
        assertThat(Files.readAllLines(results.resolve("mine/rivals.csv"))).hasSize(3);
    }

    private static JsonNode json(String line, Object... more) {
        return CommandRun.of(line.replaceFirst(" |$", " --json "), more)
                .exits(0)
                .json();
    }

    @Test
    void aFreshSearchTakesTheProblemToAnotherMachine() {
        Path file = folder.resolve("timed.json");
        json("evolve mesh:2 broadcast --sync timed" + BRIEF + " -o", file);
        assertThat(json("evolve --fresh --flits 20" + BRIEF + " --from", file)
                        .get("time")
                        .asInt())
                .isEqualTo(31);
        assertThat(json("evolve --fresh --sync barrier" + BRIEF + " --from", file)
                        .get("steps")
                        .asInt())
                .isOne();
        assertThat(CommandRun.of("evolve --flits 20 --from", file).refusal()).contains("--flits 16, not 20");
    }

    @Test
    void theSummaryGivesTheLatenciesThatTheLinksHave() throws IOException {
        Path line = Files.writeString(folder.resolve("line.edges"), "0 1 6cycles\n1 2\n");
        assertThat(CommandRun.of("evolve --sync timed --link-latency 2" + BRIEF, line, "scatter")
                        .exits(0)
                        .out())
                .contains("link 2 to 6,");
        assertThat(CommandRun.of("evolve mesh:2 scatter --sync timed --latency 6cycles" + BRIEF)
                        .exits(0)
                        .out())
                .contains("link 6,");
    }

    /** A worm of 8 flits crosses one link in 11 cycles, 5 for the link and 7 for its tail. */
    @Test
    void anExperimentInStepsIsEvolvedAndSimulatedOnItsOwnMachine() throws IOException {
        Path experiment = Files.writeString(folder.resolve("mine.yaml"), """
                network: mesh:2
                collective: broadcast
                generations: 1
                objective: cycles
                flits: 8
                link-latency: 5
                """);
        Path results = folder.resolve("results");
        CommandRun.of("reproduce", experiment, "-o", results).exits(0);
        assertThat(Files.readAllLines(results.resolve("mine/cycles.csv")).get(1))
                .contains(",8,8,23,");
        assertThat(json("simulate", results.resolve("mine/schedules/mesh-2-broadcast.json"))
                        .get("cycles")
                        .asInt())
                .isEqualTo(23);
    }
}
