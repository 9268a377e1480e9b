package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvolveCommandTest {
    @TempDir
    Path folder;

    private Path saved(String line) {
        Path file = folder.resolve("schedule.json");
        CommandRun.of("evolve --generations 30 " + line + " -o", file).exits(0);
        return file;
    }

    @Test
    void itSaysWhyItsScheduleIsOptimalAndSavesOneThatValidates() {
        Path file = folder.resolve("schedule.json.gz");
        CommandRun run = CommandRun.of("evolve mesh:4x4 alltoall --generations 100 -o", file)
                .exits(0);

        assertThat(run.out()).contains("\n16 steps, optimal", "64 / 4 = 16", "counting", file.toString());
        assertThat(run.err()).isEmpty();
        assertThat(CommandRun.of("validate --json", file)
                        .exits(0)
                        .json()
                        .get("steps")
                        .asInt())
                .isEqualTo(16);
    }

    @Test
    void aRepairSaysHowToGoOnAndRefusesAnObjectiveThatItWouldIgnore() {
        Path file = saved("mesh:4x4 alltoall");
        assertThat(CommandRun.of("evolve torus:4x4 alltoall --generations 1 --from", file)
                        .exits(0)
                        .out())
                .contains("continue from its file with --from");
        assertThat(CommandRun.of("evolve --fail-link 5-6 --objective cycles --from", file)
                        .refusal())
                .contains("repair first");
    }

    @Test
    void itsJsonHasThePromisedKeys() {
        JsonNode json = CommandRun.of("evolve RING:4 OAB --ports 1 --generations 9 --json")
                .exits(0)
                .json();
        assertThat(json.fieldNames())
                .toIterable()
                .containsExactly(("steps lowerBound optimal cycles seconds proof reason transfers vcs changed"
                                + " generations secondsToBest interrupted memoryLimited")
                        .split(" ", -1));
        assertThat(json.get("steps").asInt()).isEqualTo(2);
        assertThat(json.get("optimal").asBoolean()).isTrue();
    }

    @Test
    void aScheduleAboveItsBoundIsNeverCalledOptimal() {
        assertThat(CommandRun.of("evolve levi alltoall --method greedy")
                        .exits(0)
                        .out())
                .contains("above the lower bound of")
                .doesNotContain("optimal");
    }

    @Test
    void aFlowBoundLeavesItsCertificateInTheFile() {
        JsonNode verdict = CommandRun.of("validate --json", saved("kautz:2,3 alltoall --routing minimal"))
                .exits(0)
                .json();
        assertThat(verdict.get("certificate").asText()).isEqualTo("verified");
        assertThat(verdict.get("optimal").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"levi alltoall", "mesh:5x5 broadcast --ports 1", "ring:6 allreduce --objective cycles"})
    void aSeedAndGenerationsGiveTheSameBytesOnAnyThreads(String problem) {
        for (int threads : new int[] {1, 3}) {
            CommandRun.of(
                            "evolve " + problem + " --generations 2 --seed 5 --threads " + threads + " -o",
                            folder.resolve(threads + ".json"))
                    .exits(0);
        }
        assertThat(folder.resolve("1.json")).hasSameBinaryContentAs(folder.resolve("3.json"));
    }

    @Test
    void stepsThatAreNotReachedGiveNoAndStillTheBestSchedule() {
        Path file = folder.resolve("best.json");
        assertThat(CommandRun.of("evolve ring:4 alltoall --generations 5 --steps 1 -o", file)
                        .exits(1)
                        .out())
                .contains("--steps 1 was not reached, and the bound rules it out");
        CommandRun.of("validate", file).exits(0);
        CommandRun.of("evolve ring:4 alltoall --steps 4").exits(0);
    }

    @Test
    void tooFewVirtualChannelsGiveNoAndTheNumberThatSufficed() {
        Path file = folder.resolve("safe.json");
        CommandRun run =
                CommandRun.of("evolve ring:5 shift:2 --routing minimal --sync none --vcs 1 --generations 2 -o", file);

        assertThat(run.exits(1).out()).contains("found with 1 VC; 2 VCs did suffice");
        assertThat(CommandRun.of("validate", file).exits(0).out()).contains("2 VCs");
    }

    @Test
    void aRepairKeepsMostTransfersAndTheEarlierModel() {
        Path file = saved("mesh:4x4 alltoall --ports 2");
        JsonNode json = CommandRun.of("evolve --fail-link 5-6 --generations 10 --json -o", file, "--from", file)
                .exits(0)
                .json();

        assertThat(json.get("changed").asInt()).isBetween(1, 120);
        assertThat(CommandRun.of("validate", file).exits(0).out()).contains("2 ports");
    }

    @Test
    void aFailedTerminalDropsOutOfARepair() {
        Path file = saved("mesh:3x3 alltoall");
        CommandRun run = CommandRun.of("evolve mesh:3x3 alltoall --fail-node 4 --generations 3 --json --from", file);
        assertThat(run.exits(0).json().get("transfers").asInt()).isEqualTo(8 * 7);
    }

    @Test
    void continuingNeverLosesSteps() {
        Path file = saved("torus:4x4 alltoall");
        int steps = CommandRun.of("validate --json", file).json().get("steps").asInt();
        CommandRun run = CommandRun.of("evolve --generations 0 --method greedy --json --from", file);
        assertThat(run.exits(0).json().get("steps").asInt()).isEqualTo(steps);
    }

    @Test
    void aScheduleOfAnotherProblemIsNoStart() {
        Path file = saved("ring:4 alltoall");
        assertThat(CommandRun.of("evolve ring:4 allgather --from", file).refusal())
                .contains("alltoall, not allgather");
        assertThat(CommandRun.of("evolve petersen alltoall --from", file).refusal())
                .contains("another network");
    }

    @Test
    void anOutputThatCannotBeWrittenIsRefusedBeforeTheSearch() throws IOException {
        String endless = "evolve ring:4 alltoall --objective cycles --time 1d -o";
        Path network = Files.writeString(folder.resolve("net.edges"), "a b\n");

        assertThat(CommandRun.of(endless, folder.resolve("absent/s.json")).refusal())
                .contains("there is no folder");
        assertThat(CommandRun.of(endless, folder).refusal()).contains("it is a folder");
        assertThat(CommandRun.of(endless, folder.resolve("s.csv")).refusal()).contains("export --to csv");
        assertThat(CommandRun.of("evolve", network, "alltoall", "-o", network).refusal())
                .contains("replace the input");
        assertThat(network).hasContent("a b");
    }

    @Test
    void aTruncatedFileGetsOneLineFromEveryCommandThatReadsIt() throws IOException {
        Path file = saved("ring:4 alltoall");
        String whole = Files.readString(file);
        Files.writeString(file, whole.substring(0, whole.length() - 40));
        for (String command : new String[] {"validate", "simulate", "evolve --from", "compare --from"}) {
            assertThat(CommandRun.of(command, file).refusal()).contains("schedule.json");
        }
    }

    @Test
    void anUnreachableReceiverIsNamed() throws IOException {
        Path network = Files.writeString(folder.resolve("apart.edges"), "a b\nc d\n");
        assertThat(CommandRun.of("evolve", network, "broadcast").refusal()).contains("no path leads from 'a' to 'c'");
    }

    @Test
    void aRepairThatAFreshSearchBeatsSaysSoAndNamesACommandThatWorks(@TempDir Path here) {
        Path slow = here.resolve("slow one.json");
        CommandRun.of("evolve mesh:4x4 alltoall --method greedy --ports 1 -o", slow)
                .exits(0);
        String repair = "evolve --fail-link 0-1 --ports all --generations 10 --json --from";
        JsonNode json = CommandRun.of(repair, slow).exits(0).json();

        assertThat(json.at("/fresh/steps").asInt())
                .isPositive()
                .isLessThan(json.get("steps").asInt());
        assertThat(json.at("/fresh/command").asText()).isEqualTo("lockstep " + repair + " '" + slow + "' --fresh");
        JsonNode fresh = CommandRun.of(repair, slow, "--fresh").exits(0).json();
        assertThat(fresh.get("steps").asInt())
                .isLessThanOrEqualTo(json.at("/fresh/steps").asInt());
        assertThat(fresh.get("changed").isNull()).isTrue();
    }
}
