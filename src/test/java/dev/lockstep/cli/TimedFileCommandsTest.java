package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code validate} and the tables of {@code export} on timed schedules. */
class TimedFileCommandsTest {
    private static final Path CYCLES = Path.of("src/test/resources/schedules/version-2/mesh4x4-alltoall.json");
    private static final Path BYTES = Path.of("src/test/resources/schedules/version-2/line3-allgather.json");

    @TempDir
    Path folder;

    @Test
    void validateGivesTheTimeAgainstItsBoundInPlaceOfSteps() {
        JsonNode cycles = CommandRun.of("validate --json", CYCLES).exits(0).json();
        assertThat(cycles.get("unit").asText()).isEqualTo("cycles");
        assertThat(cycles.get("time").asLong()).isEqualTo(288);
        assertThat(cycles.get("timeBound").asLong()).isBetween(267L, 287L);
        assertThat(cycles.get("optimal").asBoolean(true)).isFalse();
        assertThat(cycles.get("deadlockFree").asBoolean(true)).isFalse();
        assertThat(cycles.has("steps")).isFalse();
        assertThat(CommandRun.of("validate", BYTES).exits(0).out())
                .contains("Valid: 82 us", "Optimal: the lower bound is 82 us", "for the file's 1 piece a block");
    }

    @Test
    void aFlagOverridesTheMachineAndEachViolationHasItsTime() {
        assertThat(CommandRun.of("validate --flits 17", CYCLES).exits(1).out()).contains("congestion: cycle ");
        JsonNode late =
                CommandRun.of("validate --json --startup 1us", BYTES).exits(1).json();
        assertThat(late.get("unit").asText()).isEqualTo("us");
        assertThat(late.get("timeBound").isNull()).isTrue();
        assertThat(late.at("/violations/0/time").asDouble()).isEqualTo(40);
    }

    @Test
    void theTableOfRoutesValidatesAgain() {
        Path table = folder.resolve("routes.csv");
        CommandRun.of("export --to csv", CYCLES, "-o", table).exits(0);
        assertThat(CommandRun.of("validate --network mesh:4x4 --collective alltoall --sync timed", table)
                        .exits(0)
                        .out())
                .contains("288 cycles");
        assertThat(CommandRun.of("validate --network mesh:4x4 --collective alltoall", table)
                        .refusal())
                .contains("--sync timed");
    }

    @Test
    void aRoutersTableSaysFromWhenUntilWhen() throws IOException {
        Path table = folder.resolve("slots.csv");
        CommandRun.of("export --to slots", CYCLES, "-o", table).exits(0);
        assertThat(Files.readAllLines(table))
                .startsWith("router,slot,action,in,in_lane,out,out_lane,origin,target,chunk,until,unit")
                .containsSubsequence(
                        "1,4,inject,,,2,0,1,3,0,20,cycle",
                        "2,9,forward,1,0,3,0,1,3,0,25,cycle",
                        "3,14,eject,2,0,,,1,3,0,30,cycle");
        CommandRun.of("export --to slots", BYTES, "-o", table).exits(0);
        assertThat(Files.readAllLines(table))
                .contains("b,40000000,inject,,,c,,a,,0,80000000,ps", "c,42000000,eject,b,,,,a,,0,82000000,ps");
    }
}
