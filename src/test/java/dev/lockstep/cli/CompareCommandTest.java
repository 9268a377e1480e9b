package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareCommandTest {
    private static final Path IN_BYTES = Path.of("src/test/resources/schedules/version-2/line3-allgather.json");

    @TempDir
    Path folder;

    @Test
    void itSaysWhereATextbookScheduleWins() {
        Path plot = folder.resolve("times.svg");
        CommandRun run = CommandRun.of("compare mesh:4x4 alltoall --generations 30 --flits 256,1 --plot", plot);

        assertThat(run.exits(0).out())
                .contains("The textbook's 'all at once' wins at 1 flit.", "The evolved schedule wins at 256 flits.");
        assertThat(plot).content().contains("<svg");
    }

    @Test
    void aTieIsNoWin() {
        assertThat(CommandRun.of("compare mesh:2 broadcast --flits 8").exits(0).out())
                .contains("ties at 8 flits")
                .doesNotContain("wins");
    }

    @Test
    void aSavedScheduleTakesAsLongAsSimulateSays() {
        Path file = folder.resolve("schedule.json");
        CommandRun.of("evolve ring:6 allgather --generations 3 -o", file).exits(0);
        String machine = " --flits 32 --startup 10 --barrier 5 --json";

        JsonNode json =
                CommandRun.of("compare" + machine + " --from", file).exits(0).json();

        assertThat(json.fieldNames())
                .toIterable()
                .containsExactly("valid", "flits", "schedules", "winners", "speedups");
        assertThat(json.get("schedules").findValuesAsText("name"))
                .containsExactly("evolved", "ring", "recursive doubling", "all at once");
        assertThat(json.at("/schedules/0/cycles/0"))
                .isEqualTo(CommandRun.of("simulate" + machine, file).json().get("cycles"));
        assertThat(CommandRun.of("compare --ports 1 --from", file).exits(1).err())
                .contains("is not valid");
        assertThat(CommandRun.of("compare --json --ports 1 --from", file)
                        .exits(1)
                        .json())
                .hasToString("{\"valid\":false}");
    }

    @Test
    void textbookSchedulesGetTheVirtualChannelsThatTheyNeed() {
        assertThat(CommandRun.of("compare ring:8 alltoall --vcs 1 --generations 3 --flits 64")
                        .exits(0)
                        .out())
                .contains("ran with 2 VCs");
    }

    @Test
    void aScheduleInBytesStandsBesideTheLibrariesAlgorithms() {

        JsonNode json =
                CommandRun.of("compare --json --from", IN_BYTES).exits(0).json();
        assertThat(json.get("schedules").findValuesAsText("name"))
                .containsExactly("evolved", "ring", "hierarchical", "recursive doubling", "direct");
        assertThat(json.at("/schedules/0/time/0"))
                .isEqualTo(CommandRun.of("validate --json", IN_BYTES).json().get("time"));
        assertThat(json.get("sizes")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
  --size 1KB,,1MB | each size in --size
  --size 1024 | each size in --size
  --size 1KB --flits 4 | --flits describes worms
  --size 1KB --sync none | --sync none has no meaning
  """)
    void sizesThatMakeNoSenseAreRefused(String flags, String message) {
        assertThat(CommandRun.of("compare ring:4 allgather --bandwidth 1GB/s " + flags)
                        .exits(2)
                        .err())
                .contains(message);
    }

    @Test
    void aSavedTimedScheduleServesOneSize() {
        assertThat(CommandRun.of("compare --flits 4 --from", IN_BYTES).exits(2).err())
                .contains("is timed for one size: drop --flits");
    }

    @Test
    void eachSizeInBytesGetsAScheduleOfItsOwn() {
        Path plot = folder.resolve("busbw.pdf");
        String command =
                "compare complete:3 allgather --bandwidth 1GB/s --latency 1us --chunks 1 --generations 1 --size 3MB,3KB";
        JsonNode json = CommandRun.of(command + " --json --plot", plot).exits(0).json();
        assertThat(json.get("sizes")).hasToString("[3000,3000000]");
        assertThat(json.at("/schedules/0/time")).hasToString("[2.0,1001.0]");
        assertThat(json.at("/schedules/0/busbw/0").asDouble()).isEqualTo(1);
        assertThat(plot).isNotEmptyFile();
        assertThat(CommandRun.of(command).exits(0).out())
                .startsWith("allgather on complete:3")
                .contains("ties at 3 KB");
    }

    @Test
    void eachLengthInFlitsGetsATimedScheduleOfItsOwn() {
        JsonNode json = CommandRun.of("compare mesh:2x3 alltoall --sync timed --generations 1 --flits 4,64 --json")
                .exits(0)
                .json();
        assertThat(json.at("/schedules/0/cycles/1"))
                .isEqualTo(CommandRun.of("evolve mesh:2x3 alltoall --sync timed --generations 1 --flits 64 --json")
                        .json()
                        .get("time"));
        assertThat(json.at("/schedules/0/time/0").asInt())
                .isLessThan(json.at("/timeBounds/1").asInt());
        assertThat(json.at("/winners/1").asText()).isEqualTo("evolved");
    }

    /** With a buffer of one flit a worm leaves gaps, in which the other can cross the link. */
    @Test
    void aRivalBelowTheBoundIsExplained() {
        String line = "compare mesh:2 alltoall --sync timed --generations 0 --flits 16 --buffer 1";
        assertThat(CommandRun.of(line + " --duplex half").exits(0).out()).contains("A rival is below the bound");
        assertThat(CommandRun.of(line).exits(0).out()).doesNotContain("below the bound");
    }
}
