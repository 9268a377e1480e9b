package dev.lockstep.format.export;

import static dev.lockstep.format.export.SampleSchedules.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.format.Csv;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Combination;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExportFormatTest {
    @TempDir
    Path folder;

    static Stream<Schedule> schedules() {
        Stream<Schedule> random = IntStream.range(0, 40)
                .mapToObj(seed -> SampleSchedules.of(Problems.random(new Random(7919L * seed), 7)));
        return Stream.concat(
                Stream.of(SampleSchedules.awkward(), SampleSchedules.of("ring:6 alltoall --sync none")), random);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("schedules")
    void sourceRoutesReadBackAsTheSameValidSchedule(Schedule schedule) {
        Path file = folder.resolve("routes.csv");
        ExportFormat.CSV.write(schedule, file);
        if (schedule.transfers() == 0) {
            assertThat(Csv.read(file)).hasSize(1);
            return;
        }
        Schedule back = ScheduleFiles.read(
                        file, ModelOptions.NONE, schedule.network(), schedule.collective(), note -> {})
                .schedule()
                .withModel(schedule.model());
        assertThat(Validator.check(back).violations()).isEmpty();
        assertThat(back.length()).isEqualTo(schedule.length());
        assertThat(paths(back)).containsExactlyInAnyOrderElementsOf(paths(schedule));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("schedules")
    void inSlotTablesEachOutputMeetsOneInputOfTheNextRouter(Schedule schedule) {
        Path file = folder.resolve("slots.csv");
        ExportFormat.SLOTS.write(schedule, file);
        List<Csv.CsvRow> rows = Csv.read(file).stream().skip(1).toList();
        int delay = schedule.model().switching() == Model.Switching.TDM ? 1 : 0;
        List<List<Object>> outputs = rows.stream()
                .filter(row -> !row.cell(2).startsWith("eject"))
                .map(row ->
                        List.<Object>of(row.cell(0), row.cell(5), row.cell(6), Integer.parseInt(row.cell(1)) + delay))
                .toList();
        List<List<Object>> inputs = rows.stream()
                .filter(row -> !row.cell(2).equals("inject"))
                .map(row -> List.<Object>of(row.cell(3), row.cell(0), row.cell(4), Integer.parseInt(row.cell(1))))
                .toList();
        assertThat(outputs).doesNotHaveDuplicates().containsExactlyInAnyOrderElementsOf(inputs);
        assertThat(rows).hasSize(outputs.size() + schedule.transfers());
    }

    @Test
    void aFlitReachesEachRouterASlotLater() throws IOException {
        Path file = folder.resolve("slots.csv");
        ExportFormat.SLOTS.write(
                SampleSchedules.typed(
                        "mesh:3 reduce --senders 0,2 --switching tdm", step(), step(Transfer.along(2, 1, 0))),
                file);
        assertThat(Files.readString(file)).isEqualTo("""
                router,slot,action,in,in_lane,out,out_lane,origin,target,chunk
                0,4,eject-sum,1,0,,,,0,0
                1,3,forward,2,0,0,0,,0,0
                2,2,inject,,,1,0,,0,0
                """);
    }

    @Test
    void aPlatformKeepsTheScheduledRoutesAndAddsUpParallelLinks() throws IOException {
        Schedule schedule =
                SampleSchedules.typed("ring:4+links:2 scatter --receivers 1", step(Transfer.along(0, 3, 2, 1)));
        ExportFormat.SIMGRID.write(schedule, folder.resolve("ring.xml"));
        assertThat(Files.readString(folder.resolve("ring.xml")))
                .contains("<link id=\"0 to 1\" bandwidth=\"20GBps\"")
                .contains(
                        "<bypassRoute src=\"0\" dst=\"1\"><link_ctn id=\"0 to 3\"/><link_ctn id=\"3 to 2\"/><link_ctn id=\"2 to 1\"/>");
        assertThat(Files.readAllLines(folder.resolve("ring.hosts"))).containsExactly("0", "1", "2", "3");
    }

    @Test
    void aPlatformHasEachLinksFiguresAndThePathThatCarriesMost() throws IOException {
        Problem problem = Problems.of("ring:4 scatter --receivers 1 --chunks 3");
        Network network = problem.network()
                .withFigures(channel -> channel == 0
                        ? new ChannelFigures(12_500_000_000L, 1_300_500, ChannelFigures.UNSTATED)
                        : ChannelFigures.NONE);
        Transfer detour = Transfer.along(0, 3, 2, 1);
        Schedule schedule = new Schedule(
                new Problem(network, problem.collective(), problem.model()),
                List.of(List.of(Transfer.along(0, 1), detour.carrying(0, 1, 1)), List.of(detour.carrying(0, 1, 2))));
        ExportFormat.SIMGRID.write(schedule, folder.resolve("ring.xml"));
        assertThat(Files.readString(folder.resolve("ring.xml")))
                .contains(
                        "<link id=\"0 to 1\" bandwidth=\"12.5GBps\" latency=\"1300.5ns\"/>",
                        "<link id=\"1 to 0\" bandwidth=\"10GBps\" latency=\"100ns\"/>",
                        "<bypassRoute src=\"0\" dst=\"1\">");
    }

    @ParameterizedTest
    @EnumSource(names = {"MPI", "MPI_LIBRARY", "PYTORCH", "SIMGRID"})
    void whereEachMessagePaysItsLatencyTheAdviceIsToHoldIt(ExportFormat format) {
        Schedule schedule = SampleSchedules.inBytes("ring:3 allgather", 2, 1 << 20);
        Schedule held = schedule.withModel(schedule.model().withCosts(new Costs.Bytes(0, true, true)));
        assertThat(format.write(schedule, folder.resolve("a")))
                .singleElement()
                .asString()
                .contains("--hold-latency");
        assertThat(format.write(held, folder.resolve("a"))).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"MPI_LIBRARY", "PYTORCH", "MSCCL_XML"})
    void aStandInForAnotherLibrarysCallNeedsAllRanks(ExportFormat format) {
        assertThatThrownBy(
                        () -> format.write(SampleSchedules.of("ring:3 allgather --senders 0,1"), folder.resolve("a")))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("leaves some out", "use --to mpi");
        assertThatThrownBy(() -> format.write(SampleSchedules.of("ring:3 shift:1"), folder.resolve("a")))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("shift:1", "use --to mpi");
        List<Collective> one = List.of(Problems.of("ring:3 allgather").collective());
        Problem twice = Problems.of("ring:3 allgather").withCollective(Combination.of("twice", List.of(one, one)));
        assertThatThrownBy(() -> format.write(new Schedule(twice, List.of()), folder.resolve("a")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("twice is none");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aPlatformCannotTakeTheNameOfItsHostFile() {
        assertThatThrownBy(
                        () -> ExportFormat.SIMGRID.files(SampleSchedules.of("mesh:2 shift:1"), Path.of("ring.hosts")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("use a name in .xml");
    }

    private static List<String> paths(Schedule schedule) {
        return IntStream.range(0, schedule.steps().size())
                .boxed()
                .flatMap(step -> schedule.steps().get(step).stream()
                        .map(transfer -> step + ": "
                                + IntStream.of(transfer.path()).boxed().toList()))
                .toList();
    }

    /** To MPICH's launcher, "gpu:0" is a host with no ranks and "#2" a comment. */
    @ParameterizedTest
    @EnumSource(names = {"MPI", "MPI_LIBRARY", "SIMGRID"})
    void aHostFileHasOnlyPlainNamesAndKeepsThePlacement(ExportFormat format) throws IOException {
        NetworkBuilder line = new NetworkBuilder("line");
        List.of("gpu:0", "b c", "#2").forEach(line::addTerminal);
        line.addLink(0, 1);
        line.addLink(1, 2);
        Problem problem = Problems.of(line.build(), "alltoall");
        Schedule placed =
                SampleSchedules.of(problem.withCollective(problem.collective().placed(List.of(2, 0, 1))));
        List<String> notes = format.write(placed, folder.resolve("a.out"));
        assertThat(Files.readAllLines(folder.resolve("a.hosts"))).containsExactly("node2", "node0", "node1");
        if (format == ExportFormat.SIMGRID) {
            assertThat(folder.resolve("a.out"))
                    .content()
                    .contains("id=\"node2\" speed=\"1Gf\"><prop id=\"name\" value=\"#2\"");
        } else {
            assertThat(notes).singleElement().asString().contains("calls terminal i node<i>");
        }
    }
}
