package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateCommandTest {
    private static final String SHIFT = """
            {"format": "lockstep-schedule", "version": 1, "network": "ring:4", "collective": "shift:2", "steps": [
              [{"path": [0, 1, 2]}, {"path": [2, 3, 0]}],
              [{"path": [1, 2, 3]}, {"path": [3, 0, 1]}]]}
            """;

    private static final Path TIMED = Path.of("src/test/resources/schedules/version-2");

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void writeSchedule() throws IOException {
        file = Files.writeString(folder.resolve("shift.json"), SHIFT);
    }

    @Test
    void theSummaryExplainsTheCyclesAndSetsThemBesideTheFormula() {
        CommandRun run = CommandRun.of("simulate --startup 10", file).exits(0);
        assertThat(run.out())
                .contains("Done in 86 cycles. No worm stalls.", "2 steps x (10 + 16) = 52 cycles", "0->1  32 flits")
                .containsPattern("start-up +20 cycles +23%");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void everyOptionOfTheRouterCounts() {
        JsonNode json = CommandRun.of(
                        "simulate --json --flits 5 --buffer 2 --link-latency 3 --routing-delay 2 --credit-delay 1"
                                + " --barrier 100",
                        file)
                .exits(0)
                .json();
        int latency = 3 + 3 * 5 + 2 * 3 + 4 + 2 * (10 - 2);
        assertThat(json.get("cycles").asInt()).isEqualTo(2 * latency + 3 + 100);
        assertThat(json.get("stallCycles").asInt()).isZero();
        assertThat(json.get("deadlock").isNull()).isTrue();
    }

    @Test
    void aDeadlockIsPrintedAsACycleAndExitsWithOne() {
        assertThat(CommandRun.of("simulate --sync none", file).exits(1).out())
                .contains("step 2, transfer 1 (1 2 3) holds 1->2 (VC 0) and waits for 2->3 (VC 0)");
        assertThat(CommandRun.of("simulate --sync none --json", file)
                        .exits(1)
                        .json()
                        .get("deadlock"))
                .extracting(wait -> wait.get("waitsFor").asText())
                .containsExactly("1->2", "2->3", "3->0", "0->1");
    }

    @Test
    void anInvalidScheduleRunsAndIsCalledInvalid() throws IOException {
        Files.writeString(file, SHIFT.replace("[2, 3, 0]", "[1, 2]"));
        CommandRun run = CommandRun.of("simulate --json", file).exits(0);
        assertThat(run.json().get("stallCycles").asInt()).isPositive();
        assertThat(run.err()).contains("the schedule is invalid");
    }

    @Test
    void jitterCostsCyclesAndFollowsItsSeed() {
        JsonNode json = CommandRun.of("simulate --jitter --json", file).exits(0).json();
        assertThat(json.get("cyclesWithoutJitter").asInt()).isEqualTo(66);
        assertThat(json.get("cycles").asInt()).isBetween(67, 66 + 2 * 100);
        assertThat(CommandRun.of("simulate --jitter 100 --seed 1 --json", file).json())
                .isEqualTo(json);
        assertThat(CommandRun.of("simulate --jitter 100 --seed 2 --json", file).json())
                .isNotEqualTo(json);
    }

    @Test
    void aTraceIsWrittenButNeverOverTheSchedule() {
        Path trace = folder.resolve("run.prv");
        assertThat(CommandRun.of("simulate --trace", trace, file).exits(0).out())
                .contains("Done in 66 cycles");
        assertThat(trace).isNotEmptyFile();
        assertThat(CommandRun.of("simulate --trace", file, file).refusal()).contains("the input");
        assertThat(file).hasContent(SHIFT);
    }

    @Test
    void aScheduleInCyclesTakesItsPlannedTimeUnlessItsStartsSlip() {
        Path timed = TIMED.resolve("mesh4x4-alltoall.json");
        assertThat(CommandRun.of("simulate", timed).exits(0).out())
                .contains("planned to end at 288 cycles", "Done in 288 cycles. No worm stalls.");
        JsonNode late =
                CommandRun.of("simulate --jitter 10 --json", timed).exits(0).json();
        assertThat(late.get("cyclesWithoutJitter").asInt()).isEqualTo(288);
        assertThat(late.get("stallCycles").asInt()).isPositive();
        assertThat(late.get("breakdown").valueStream().mapToInt(JsonNode::asInt).sum())
                .isEqualTo(late.get("cycles").asInt())
                .isGreaterThan(288);
    }

    @Test
    void aScheduleInBytesHasATimeAJitterAndATraceInMicroseconds() {
        Path timed = TIMED.resolve("line3-allgather.json");
        Path trace = folder.resolve("run.prv");
        JsonNode json =
                CommandRun.of("simulate --json --trace", trace, timed).exits(0).json();
        assertThat(json.get("time").asDouble()).isEqualTo(82);
        assertThat(json.at("/busiestChannels/0/bytes").asInt()).isEqualTo(2_000_000);
        assertThat(trace).content().contains(":82000_ns:");
        assertThat(CommandRun.of("simulate --jitter 5us", timed).exits(0).out())
                .contains("Without that, it takes 82 us");
        assertThat(CommandRun.of("simulate --jitter 5", timed).refusal()).contains("a time with its unit");
    }

    @ParameterizedTest
    @CsvSource({
        "--flits 0, --flits must be a whole number from 1",
        "--buffer -1, --buffer must be a whole number from 1",
        "--link-latency 0, --link-latency must be a whole number from 1",
        "--jitter=-5, --jitter must be a whole number from 0",
        "--switching tdm --jitter 5, drop --jitter"
    })
    void anImpossibleSettingIsRefused(String options, String message) {
        assertThat(CommandRun.of("simulate " + options, file).refusal()).contains(message);
    }
}
