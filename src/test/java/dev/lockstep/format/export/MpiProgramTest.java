package dev.lockstep.format.export;

import static dev.lockstep.format.export.SampleSchedules.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.Tools.Ended;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.validate.Validator;
import dev.lockstep.workflow.CollectiveOptions;
import dev.lockstep.workflow.LinkDefaults;
import dev.lockstep.workflow.ProblemRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MpiProgramTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ring:4 broadcast --root 2 --chunks 2                             | MPI_Bcast
            mesh:4 broadcast --root 1 --receivers 0,3                        | MPI_Bcast
            ring:4 allgather --sync none                                     | MPI_Allgather
            mesh:4 allgather --senders 0,2 --receivers 2,3 --chunks 2        | MPI_Allgatherv
            mesh:3 scatter --root 2 --switching store-and-forward            | MPI_Scatter
            switch:3 gather --root 1 --chunks 2                              | MPI_Gather
            fattree:4,2 alltoall                                             | MPI_Alltoall
            ring:3 alltoall --switching tdm                                  | MPI_Alltoall
            mesh:4 alltoall --senders 0,1 --receivers 1,3 --switching store-and-forward | MPI_Alltoallv
            ring:3 shift:2 --chunks 2                                        | MPI_Alltoallv
            mesh:4 reduce --root 1 --senders 0,3 --switching store-and-forward | MPI_Reduce
            ring:4 reduce-scatter --receivers 0,1,3 --chunks 2               | MPI_Reduce_scatter
            switch:3 allreduce                                               | MPI_Allreduce
            mesh:4 allreduce --senders 0,1,3 --receivers 0,2 --switching tdm | MPI_Allreduce
            """)
    void everyCollectiveCompilesCleanlyAndMatchesMpisOwn(String problem, String reference) throws Exception {
        assertThat(run(SampleSchedules.of(problem)).succeeded()).contains("OK: ", "matches " + reference + " on");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ring:4 allreduce@stride:2+broadcast@3,1/2,0+alltoall@block:2 --chunks 2",
                "mesh:4 reduce+allgather+reduce-scatter+allreduce+alltoall --senders 0,2 --receivers 1,2"
            })
    void aSumMatchesMpisOwnCollectivesInItsGroups(String problem) throws Exception {
        assertThat(run(SampleSchedules.of(problem)).succeeded()).contains("OK: ", "matches MPI's collectives on");
    }

    @Test
    void aPlacedSumOfUnequalSizesRunsInTheApplicationsRanks() throws Exception {
        Problem asked = ProblemRequest.of("mesh:4", "allreduce@block:2=1001B+gather=3KB+shift:1=77B")
                .withOptions(CollectiveOptions.NONE.withChunks(3))
                .withLinks(new LinkDefaults("1GB/s", "1us"))
                .resolve(note -> {});
        Schedule schedule =
                SampleSchedules.of(asked.withCollective(asked.collective().placed(List.of(2, 0, 3, 1))));
        compile(schedule);
        assertThat(launch(4).succeeded()).contains("OK: ");
        assertThat(folder.resolve("schedule.hosts")).hasContent("2\n0\n3\n1");
        assertThat(folder.resolve("schedule.c"))
                .content()
                .containsPattern("receive_pieces\\[RANKS] = \\{\\s+3329, 1079, 1079, 1079,");
        assertThat(run(SampleSchedules.withoutLastTransfer(SampleSchedules.of("mesh:4 allgather@block:2+reduce")))
                        .output())
                .contains("FAILED");
    }

    @Test
    void aListOfPairsMatchesAlltoallv() throws Exception {
        Network ring = Families.parse("ring:3");
        CollectiveBuilder pairs = new CollectiveBuilder(ring, "pairs");
        pairs.pair("2", "0", 3);
        pairs.pair("1", "0", 1);
        pairs.pair("2", "1", 2);
        Schedule schedule = SampleSchedules.of(new Problem(ring, pairs.build(), Model.DEFAULT));
        assertThat(run(schedule).succeeded()).contains("matches MPI_Alltoallv");
    }

    @Test
    void ranksThatSwapSumsInOneStepSendWhatTheyHeldBeforeIt() throws Exception {
        Schedule schedule = SampleSchedules.typed(
                "mesh:2 allreduce",
                step(
                        Transfer.along(0, 1).carrying(0, 0, 0),
                        Transfer.along(1, 0).carrying(1, 0, 0)),
                step(Transfer.along(0, 1)),
                step(Transfer.along(1, 0).carrying(1, 1, 0).withOp(Op.COPY)));
        assertThat(Validator.check(schedule).violations()).isEmpty();
        assertThat(run(schedule).succeeded()).contains("OK: ");
    }

    @Test
    void namesStayText() throws Exception {
        Ended ended = run(SampleSchedules.withoutLastTransfer(SampleSchedules.awkward()));
        assertThat(ended.output()).contains("FAILED: alltoall on </title><i>*/.edges differs");
        assertThat(SampleSchedules.AWKWARD_NAMES)
                .anyMatch(name -> ended.output().contains("(" + name + "), piece"));
    }

    @Test
    void theNameOfACollectiveStaysText() throws Exception {
        Schedule plain = SampleSchedules.of("mesh:2 shift:1");
        Problem named = plain.problem().withCollective(plain.collective().labelled("pairs:*/\n\"??/"));
        compile(new Schedule(named, plain.steps()), "-fsyntax-only");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mesh:3 allgather", "mesh:3 reduce"})
    void aMissingTransferFailsTheSelfCheck(String problem) throws Exception {
        Ended ended = run(SampleSchedules.withoutLastTransfer(SampleSchedules.of(problem)));
        assertThat(ended.exit()).isEqualTo(1);
        assertThat(ended.output()).contains("MISMATCH at rank", "FAILED").doesNotContain("OK: ");
    }

    @Test
    void aWrongRankCountOrArgumentEndsWithExitCodeTwo() throws Exception {
        compile(SampleSchedules.of("mesh:3 broadcast"));
        Ended tooFew = launch(2);
        assertThat(tooFew.exit()).isEqualTo(2);
        assertThat(tooFew.output()).contains("needs 3 ranks, not 2");
        Ended misspelt = launch(3, "1k");
        assertThat(misspelt.exit()).isEqualTo(2);
        assertThat(misspelt.output()).contains("usage:");
    }

    @Test
    void theFunctionServesAProgramOfTheUsersOwn() throws Exception {
        Files.writeString(folder.resolve("own.c"), """
                #include <mpi.h>
                int lockstep_allreduce(const void *, void *, int, MPI_Datatype, MPI_Op, MPI_Comm);
                int lockstep_allreduce_any(const void *, void *, int, MPI_Datatype, MPI_Op, MPI_Comm);
                int main(void)
                {
                    int rank;
                    MPI_Init(0, 0);
                    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
                    double in[3] = {rank, -rank, 0.5}, out[3], odd[5] = {rank, 1, 2, 3, -rank};
                    int mail;
                    MPI_Request pending;
                    MPI_Irecv(&mail, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &pending);
                    int error = lockstep_allreduce(in, out, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
                    error |= lockstep_allreduce_any(MPI_IN_PLACE, odd, 5, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
                    MPI_Send(&rank, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
                    MPI_Wait(&pending, MPI_STATUS_IGNORE);
                    MPI_Finalize();
                    error |= odd[0] != 3 || odd[1] != 3 || odd[2] != 6 || odd[3] != 9 || odd[4] != -3 || mail != rank;
                    return error || out[0] != 2 || out[1] != 0 || out[2] != 0.5;
                }
                """);
        compile(SampleSchedules.of("ring:3 allreduce"), "-O2", "-DLOCKSTEP_NO_MAIN", "own.c");
        assertThat(launch(3).exit()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mesh:4x4 alltoall", "fattree:8,2+links:2 allreduce --duplex half", "kautz:2,2 allgather"})
    void aProgramRunsUnderSimGridOnItsOwnNetwork(String problem) throws Exception {
        assertThat(simulate(SampleSchedules.of(problem), 5)).contains("OK: ");
    }

    @Test
    void underSimGridAStepTakesLittleMoreThanOneMessageAlone() throws Exception {
        Schedule schedule = SampleSchedules.of("mesh:3x3 alltoall");
        double time = MpiTools.microseconds(simulate(schedule, 250_000), "schedule");
        double megabyteAtTenGigabytesASecond = 100;
        assertThat(time / schedule.length() / megabyteAtTenGigabytesASecond).isBetween(1.0, 1.25);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mesh:2x3 allgather", "mesh:2x3 alltoall", "fattree:4,2 allreduce"})
    void aPackedScheduleInBytesTakesItsOwnTimeAtMostUnderSimGrid(String problem) throws Exception {
        int elements = 50_000;
        int ranks = Problems.of(problem).network().terminals();
        Schedule schedule = SampleSchedules.inBytes(
                problem + " --switching store-and-forward", 5, 5L * ranks * elements * Integer.BYTES);
        assertThat(schedule.stream()).anyMatch(Transfer::isPacked);
        assertThat(MpiTools.microseconds(simulate(schedule, elements), "schedule")
                        / Quantities.microseconds(schedule.time()))
                .isBetween(0.7, 1.01);
    }

    /** The ranks of a line leave a barrier one after another, which would hide one of a broadcast's two hops. */
    @Test
    void underSimGridAllRanksStartTogether() throws Exception {
        Problem line = Problems.of("mesh:3 broadcast --switching store-and-forward --sync none");
        Network slow = line.network()
                .withFigures(channel -> new ChannelFigures(1_000_000_000L, 100_000_000, ChannelFigures.UNSTATED));
        Schedule schedule = SampleSchedules.of(new Problem(slow, line.collective(), line.model()));
        assertThat(MpiTools.microseconds(simulate(schedule, 1), "schedule")).isBetween(200.0, 201.0);
    }

    @Test
    void aScheduleInCyclesRuns() throws Exception {
        assertThat(simulate(SampleSchedules.inCycles("mesh:2x2 reduce-scatter"), 5))
                .contains("OK: ");
    }

    @Test
    void aPlatformTakesAnyNames() throws Exception {
        assertThat(simulate(SampleSchedules.awkward(), 5)).contains("OK: ");
    }

    private String simulate(Schedule schedule, int elements) throws Exception {
        ExportFormat.MPI.write(schedule, folder.resolve("schedule.c"));
        ExportFormat.SIMGRID.write(schedule, folder.resolve("platform.xml"));
        MpiTools.compileForSimGrid(folder, "-o", "schedule", "schedule.c");
        return MpiTools.simulate(folder, schedule.network().terminals(), "./schedule", elements, 1)
                .succeeded();
    }

    private Ended run(Schedule schedule) throws Exception {
        compile(schedule);
        return launch(schedule.network().terminals(), "5", "1");
    }

    private void compile(Schedule schedule, String... more) throws Exception {
        ExportFormat.MPI.write(schedule, folder.resolve("schedule.c"));
        MpiTools.compile(
                folder,
                Stream.concat(Stream.of("-o", "schedule", "schedule.c"), Stream.of(more))
                        .toArray());
    }

    private Ended launch(int ranks, String... arguments) throws Exception {
        return MpiTools.launch(
                folder,
                ranks,
                Stream.concat(Stream.of("./schedule"), Stream.of(arguments)).toArray());
    }
}
