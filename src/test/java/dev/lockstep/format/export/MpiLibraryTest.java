package dev.lockstep.format.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MpiLibraryTest {
    /** MPICH 4.0's device crashes on a reduction in place at a root other than 0. */
    private static final String NO_DEVICE_COLLECTIVES = "MPIR_CVAR_DEVICE_COLLECTIVES=none";

    private static final String RELAYED = " --switching store-and-forward";

    @TempDir
    Path folder;

    /** The application says which of its calls a library for three ranks can serve. */
    @Test
    void anUnchangedApplicationGetsTheSameResults() throws Exception {
        build(
                SampleSchedules.inBytes("mesh:3 allreduce" + RELAYED, 3, 1 << 20),
                SampleSchedules.inBytes("mesh:3 allgather" + RELAYED, 3, 1 << 20),
                SampleSchedules.inBytes("mesh:3 alltoall" + RELAYED, 3, 1 << 20),
                SampleSchedules.of("ring:3 reduce-scatter --chunks 2"),
                SampleSchedules.of("mesh:3 broadcast --root 1 --chunks 2"),
                SampleSchedules.of("mesh:3 scatter --root 1 --switching tdm"),
                SampleSchedules.inCycles("mesh:3 gather --root 1"),
                SampleSchedules.of("mesh:3 reduce --root 1 --chunks 2"));
        MpiTools.compile(folder, "-o", "application", MpiTools.source("application.c"));
        String plain = MpiTools.launch(folder, 4, "env", NO_DEVICE_COLLECTIVES, "./application")
                .succeeded();
        String preloaded = preloaded(4, "./application");
        assertThat(results(plain)).hasSizeGreaterThan(200);
        assertThat(results(preloaded)).isEqualTo(results(plain));
        Matcher expected = Pattern.compile("servable (\\d+), others (\\d+)").matcher(plain);
        assertThat(expected.find()).isTrue();
        assertThat(preloaded.lines().filter(line -> line.startsWith("lockstep:")))
                .containsExactly(
                        "lockstep: " + expected.group(1) + " calls by schedule, " + expected.group(2) + " by MPI");
    }

    @Test
    void aCallTakesTheScheduleOfTheNearestSize() throws Exception {
        build(allgather(2, 1 << 16), allgather(1, 1 << 8), allgather(4, 1 << 24));
        Files.writeString(folder.resolve("count.c"), """
                #include <mpi.h>
                #include <stdio.h>
                static char data[1 << 21];
                static int sends;
                int MPI_Isend(const void *from, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm, MPI_Request *request)
                {
                    sends++;
                    return PMPI_Isend(from, count, type, peer, tag, comm, request);
                }
                int main(void)
                {
                    int rank, sizes[] = {1 << 4, 1 << 11, 1 << 13, 1 << 19, 1 << 21};
                    MPI_Init(0, 0);
                    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
                    for (int i = 0; i < 5; i++, sends = 0) {
                        MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, data, sizes[i] / 2, MPI_CHAR, MPI_COMM_WORLD);
                        if (rank == 0)
                            printf("%d ", sends);
                    }
                    fflush(stdout);
                    return MPI_Finalize();
                }
                """);
        MpiTools.compile(folder, "-rdynamic", "-o", "count", "count.c");
        assertThat(preloaded(2, "./count")).contains("1 1 2 2 4 ");
    }

    @Test
    void schedulesThatACallCouldNotChooseBetweenAreRefused() {
        for (Schedule other : List.of(allgather(2, 1 << 10), SampleSchedules.of("mesh:2 allgather"))) {
            assertThatThrownBy(() -> ExportFormat.MPI_LIBRARY.write(
                            List.of(allgather(1, 1 << 10), other), folder.resolve("a.c")))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("allgather of 1 KiB on 2 ranks", "a --size of its own");
        }
    }

    /** Two ranks send each other one piece a second. */
    private static Schedule allgather(int chunks, long bytes) {
        return Schedule.timed(
                SampleSchedules.inBytes("mesh:2 allgather", chunks, bytes).problem(),
                IntStream.range(0, 2 * chunks)
                        .mapToObj(i -> Transfer.along(i % 2, 1 - i % 2)
                                .carrying(i % 2, 1 - i % 2, i / 2)
                                .startingAt(i / 2 * Quantities.PICOSECONDS_PER_SECOND))
                        .toList());
    }

    private void build(Schedule... schedules) throws Exception {
        ExportFormat.MPI_LIBRARY.write(List.of(schedules), folder.resolve("lockstep.c"));
        MpiTools.compile(folder, "-O2", "-shared", "-fPIC", "-o", "liblockstep.so", "lockstep.c");
    }

    private String preloaded(int ranks, String program) throws Exception {
        return MpiTools.launch(
                        folder, ranks, "env", "LD_PRELOAD=./loopback.so:./liblockstep.so", "LOCKSTEP_REPORT=1", program)
                .succeeded();
    }

    private static List<String> results(String output) {
        return output.lines().filter(line -> line.startsWith("result")).sorted().toList();
    }
}
