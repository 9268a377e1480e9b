package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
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
}
