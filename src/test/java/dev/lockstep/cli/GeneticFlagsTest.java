package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The flags that steer the genetic algorithm, and its log. */
class GeneticFlagsTest {
    private static final String HEADER = "generation,seconds,best,mean,distinct,steps,cycles,bound";
    private static final String ENDLESS = "evolve --objective cycles --time 1d";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"evolve", "compare", "faults"})
    void theHelpGivesTheDefaultsOfTheSearch(String command) {
        assertThat(CommandRun.of("help", command).exits(0).out().replaceAll("\\s+", " "))
                .contains("--population", "mate (default: adaptive)", "mutated (default: adaptive)");
    }

    @Test
    void theSavedScheduleNamesTheSettingsThatWereChanged() {
        Path file = folder.resolve("schedule.json");

        CommandRun.of(
                        "evolve ring:4 aas --generations 1 --population 7 --crossover-rate 37% --mutation-rate 0,625 -o",
                        file)
                .exits(0);
        assertThat(file).content().contains("\"population\": 7", "\"crossoverRate\": 0.37", "\"mutationRate\": 0.625");

        CommandRun.of("evolve ring:4 aas --generations 1 -o", file).exits(0);
        assertThat(file).content().doesNotContain("population", "Rate");
    }

    @ParameterizedTest
    @CsvSource({
        "mesh:2 alltoall, the bound was met before the first generation",
        "levi alltoall --method greedy, no generation of the genetic algorithm ran"
    })
    void aRunWithoutGenerationsLeavesTheHeaderAndSaysWhy(String problem, String reason) {
        Path log = folder.resolve("log.csv");

        assertThat(CommandRun.of("evolve " + problem + " --log", log).exits(0).out())
                .contains(log + ": only the header, since " + reason);
        assertThat(log).hasContent(HEADER);
    }

    @Test
    void aLogThatCannotBeWrittenIsRefusedBeforeTheSearch() {
        assertThat(refusal("ring:4", "aas", "--log", folder.resolve("absent/log.csv")))
                .contains("there is no folder");
        assertThat(refusal("ring:4", "aas", "--log", folder)).contains("it is a folder");
        assertThat(refusal("ring:4", "aas", "--log", folder.resolve("run"), "-o", folder.resolve("./run")))
                .contains("--log and -o both name");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "symbolic links need a privilege there")
    void aLinkToTheScheduleIsNoLog() throws IOException {
        Path file = folder.resolve("schedule.json");
        Path link = Files.createSymbolicLink(folder.resolve("log.csv"), file.getFileName());

        assertThat(refusal("ring:4", "aas", "--log", link, "-o", file)).contains("--log and -o both name");
    }

    @Test
    void aLogNeverReplacesAnInput() throws IOException {
        Path network = Files.writeString(folder.resolve("net.csv"), "a,b\n");
        Path pairs = Files.writeString(folder.resolve("pairs.csv"), "0,1\n");
        Path table = Files.writeString(folder.resolve("table.csv"), "step,path\n1,0 1\n");

        assertThat(refusal(network, "aas", "--log", network)).contains("replace the input");
        assertThat(refusal(network + "+links:2", "aas", "--log", network)).contains("replace the input");
        assertThat(refusal("ring:4", "pairs:" + pairs, "--log", pairs)).contains("replace the input");
        assertThat(refusal("mesh:2", "oab", "--from", table, "--log", table)).contains("replace the input");
        assertThat(network).hasContent("a,b");
    }

    @Test
    void aRefusedProblemLeavesAnEarlierLog() throws IOException {
        Path log = Files.writeString(folder.resolve("log.csv"), "earlier");

        assertThat(refusal("mesh:4", "aas", "--fail-link", "1-2", "--log", log)).contains("no path leads");
        assertThat(log).hasContent("earlier");
    }

    private static String refusal(Object... arguments) {
        return CommandRun.of(ENDLESS, arguments).refusal();
    }
}
