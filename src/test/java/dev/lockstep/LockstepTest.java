package dev.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lockstep.search.GeneticSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockstepTest {
    @TempDir
    Path folder;

    private static SearchOptions brief() {
        return new SearchOptions().generations(10).threads(1);
    }

    @Test
    void aScheduleComesInTheNamesOfItsNetworkFile() throws IOException {
        Path network = Files.writeString(folder.resolve("line.edges"), "left mid\nmid right\n");
        Problem problem = Problem.of(network.toString(), "scatter")
                .root("right")
                .receivers("left")
                .chunks(2);

        Schedule schedule = Lockstep.evolve(problem, brief()).schedule();

        assertThat(schedule.terminals()).containsExactly("left", "mid", "right");
        assertThat(schedule.steps()).hasSize(2);
        assertThat(schedule.steps().stream().flatMap(List::stream))
                .allSatisfy(transfer -> {
                    assertThat(transfer.path()).containsExactly("right", "mid", "left");
                    assertThat(List.of(transfer.origin(), transfer.target())).containsExactly("right", "left");
                    assertThat(transfer.vcs()).containsExactly(0, 0);
                })
                .extracting(Transfer::chunk)
                .containsExactlyInAnyOrder(0, 1);
    }

    @Test
    void boundsComeHighestFirstAndAChangeLeavesTheProblemAlone() {
        Problem problem = Problem.of("mesh:4x4", "alltoall");
        assertThat(Lockstep.bounds(problem.failLink("5", "6")).get(0).steps()).isEqualTo(22);
        assertThat(Lockstep.bounds(problem).get(0).steps()).isEqualTo(16);
    }

    @Test
    void aScheduleThatBreaksAnotherModelIsJudgedAndNotWritten() {
        Schedule schedule = Lockstep.evolve(Problem.of("ring:4", "alltoall"), brief())
                .schedule()
                .model("ports", "1");
        Verdict verdict = Lockstep.validate(schedule);

        assertThat(verdict.violations())
                .isNotEmpty()
                .extracting(Violation::kind)
                .containsOnly("ports");
        assertThat(verdict.bound()).isEmpty();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Lockstep.write(schedule, folder.resolve("s.json")))
                .withMessageContaining("invalid");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aTypedTableRunsIntoItsDeadlock() throws IOException {
        Path table = Files.writeString(folder.resolve("shift.csv"), "step,path\n1,0 1 2\n1,1 2 3\n1,2 3 0\n1,3 0 1\n");
        Schedule schedule = Lockstep.read(table, Problem.of("ring:4", "shift:2").model("vcs", "1"));

        assertThat(Lockstep.simulate(schedule, new Machine().flits(64).buffer(2))
                        .deadlock())
                .hasSize(4)
                .allMatch(line -> line.contains("of step 1 holds"));
    }

    @Test
    void theMachineSetsTheTime() {
        Result result = Lockstep.evolve(Problem.of("mesh:2", "broadcast"), brief());
        assertThat(Lockstep.simulate(result.schedule()).cycles()).isEqualTo(result.cycles());
        assertThat(Lockstep.simulate(
                                result.schedule(), new Machine().startup(100).delays(2, 1, 0))
                        .cycles())
                .isEqualTo(result.cycles() + 100 + 1);
    }

    @Test
    void aSearchThatIsToldToStopStillGivesAValidSchedule() {
        SearchOptions options = new SearchOptions().time(Duration.ofDays(1)).stopWhen(() -> true);
        Result result = Lockstep.evolve(Problem.of("levi", "alltoall"), options);
        assertThat(result.optimal()).isFalse();
        assertThat(Lockstep.validate(result.schedule()).valid()).isTrue();
    }

    @Test
    void theGeneticSettingsReachTheSearchAndTheLogIsWritten() {
        Path log = folder.resolve("log.csv");
        SearchOptions options =
                brief().population(6).crossoverRate(1e-4).mutationRate(1).log(log);

        Result result = Lockstep.evolve(Problem.of("mesh:2", "alltoall"), options);

        assertThat(options.settings().genetic()).isEqualTo(new GeneticSettings(6, 1e-4, 1.0));
        assertThat(log).hasContent("generation,seconds,best,mean,distinct,steps,cycles,bound");
        assertThat(result.memoryLimited()).isFalse();
    }

    @Test
    void badInputIsAnIllegalArgument() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Lockstep.evolve(Problem.of("mesh:4x4", "altoall")))
                .withMessageContaining("did you mean 'alltoall'?");
        assertThatIllegalArgumentException().isThrownBy(() -> new SearchOptions().threads(0));
        assertThatIllegalArgumentException().isThrownBy(() -> new SearchOptions().population(1));
        assertThatIllegalArgumentException().isThrownBy(() -> new SearchOptions().crossoverRate(Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> new SearchOptions().mutationRate(1.5));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Lockstep.evolve(Problem.of("ring:4", "alltoall"), brief().log(folder)));
        assertThatIllegalArgumentException().isThrownBy(() -> Lockstep.read(folder.resolve("absent.json")));
    }

    @Test
    void aScheduleIsExportedForEachRuntime() {
        Schedule schedule =
                Lockstep.evolve(Problem.of("mesh:2", "allreduce"), brief()).schedule();
        Map.of("mpi-library", "int MPI_Allreduce(", "pytorch", "def ddp_hook(", "msccl-xml", "coll=\"allreduce\"")
                .forEach((format, text) -> assertThat(Lockstep.export(schedule, format, folder.resolve(format))
                                .get(0))
                        .content()
                        .contains(text));
    }

    @Test
    void aValidScheduleIsExportedAndAnInvalidOneIsNot() {
        Schedule schedule =
                Lockstep.evolve(Problem.of("ring:4", "alltoall"), brief()).schedule();
        Path table = folder.resolve("routes.csv");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Lockstep.export(schedule.model("ports", "1"), "csv", table))
                .withMessageContaining("invalid");
        assertThat(folder).isEmptyDirectory();
        assertThat(Lockstep.export(schedule, "csv", table)).containsExactly(table);
        assertThat(Lockstep.read(table, Problem.of("ring:4", "alltoall")).transfers())
                .map(Transfer::path)
                .isEqualTo(schedule.transfers().stream().map(Transfer::path).toList());
    }

    /** Each GPU takes in 1 GB over its one link. */
    @Test
    void aProblemInBytesIsEvolvedValidatedAndSimulatedInPicoseconds() {
        Network machine = new Network()
                .switches("switch")
                .link("a", "switch", "100GB/s", "1us")
                .link("b", "switch", "100GB/s", "1us");

        Result result = Lockstep.evolve(Problem.of(machine, "allgather").size(2_000_000_000), brief());

        assertThat(result.schedule().time()).isEqualTo(10_002_000_000L);
        assertThat(Lockstep.simulate(result.schedule()).time())
                .isEqualTo(result.schedule().time());
        assertThat(Lockstep.validate(result.schedule()).valid()).isTrue();
    }
}
