package dev.lockstep.format.export;

import static dev.lockstep.format.export.SampleSchedules.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.Tools;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.validate.Validator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class MscclAlgorithmTest {
    private static final List<String> PROBLEMS = List.of(
            "ring:5 broadcast --root 3",
            "ring:4+links:2 allgather --chunks 3",
            "mesh:2x2 allgather --senders 0,1 --receivers 1,2,3 --ports 1",
            "mesh:3 scatter --root 1 --chunks 2",
            "kautz:2,2 gather",
            "hypercube:3 alltoall",
            "switch:4 alltoall --chunks 2",
            "ring:5 shift:2",
            "mesh:4 reduce --root 2",
            "ring:4 reduce-scatter --chunks 2",
            "fattree:4,2 allreduce",
            "ring:5 allreduce");

    /** Loads each file, which checks the bandwidths, and has the tool rebuild it, which checks the deliveries. */
    private static final String CHECK = """
            import sys
            from msccl.algorithm import Algorithm
            from msccl.serialization import load_msccl_object
            for name in sys.argv[1:]:
                ours = load_msccl_object(name)
                theirs = Algorithm.make_implementation(ours.collective, ours.topology, ours.instance, ours.steps)
                assert (ours.input_map, ours.output_map) == (theirs.input_map, theirs.output_map), name
                print("checked", name)
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @FieldSource("PROBLEMS")
    void anAlgorithmReadsBackValidWithAsManyStepsAndSends(String problem) {
        Schedule schedule = relayed(problem);
        Schedule back = ScheduleFiles.read(export(schedule, "a.json"), ModelOptions.NONE)
                .schedule();
        assertThat(Validator.check(back).violations()).isEmpty();
        assertThat(back.length()).isEqualTo(schedule.length());
        assertThat(back.transfers()).isEqualTo(schedule.transfers());
    }

    /** No Debian package has msccl-tools, so this test is never required. PYTHONPATH may name a checkout. */
    @Test
    void mscclToolsLoadsAndChecksEveryCollective() throws Exception {
        Path python = Tools.pythonWith("msccl", folder);
        List<Object> command = new ArrayList<>(List.of(python, "-B", "-c", CHECK));
        for (String problem : PROBLEMS) {
            command.add(export(relayed(problem), PROBLEMS.indexOf(problem) + ".json"));
        }
        command.add(export(
                SampleSchedules.inBytes("fattree:4,2 allreduce --switching store-and-forward", 3, 1 << 20),
                "timed.json"));
        assertThat(Tools.run(folder, Map.of(), command.toArray()).succeeded().lines())
                .filteredOn(line -> line.startsWith("checked"))
                .hasSize(PROBLEMS.size() + 1);
    }

    @Test
    void whatTheFormatCannotExpressIsRefusedByName() {
        assertRefused(SampleSchedules.of("mesh:3 alltoall"), "passes through '1'");
        assertRefused(SampleSchedules.of("mesh:2 alltoall --switching tdm"), "no clock slots");
    }

    @Test
    void aReductionIsNotToGoThroughNcclize() {
        assertThat(ExportFormat.MSCCL.write(SampleSchedules.exchange(), folder.resolve("a.json")))
                .singleElement()
                .asString()
                .contains("ncclize", "wrong sums", "one block in one step", "--to msccl-xml");
        assertThat(ExportFormat.MSCCL.write(relayed("ring:3 allgather"), folder.resolve("a.json")))
                .isEmpty();
    }

    @Test
    void relaysMayOverwriteWhatTheyHavePassedOn() {
        Schedule schedule = SampleSchedules.typed(
                "mesh:4+links:2 allreduce --senders 0,3 --receivers 0,3 --switching store-and-forward",
                ofBothBlocks(Op.SUM, 0, 1, 3, 2),
                ofBothBlocks(Op.COPY, 1, 2, 2, 1),
                ofBothBlocks(Op.SUM, 1, 0, 2, 3));
        assertThat(Validator.check(schedule).violations()).isEmpty();
        assertThat(ExportFormat.MSCCL.write(schedule, folder.resolve("a.json")))
                .singleElement()
                .asString()
                .endsWith("use --to mpi");
        assertThat(Validator.check(ScheduleFiles.read(folder.resolve("a.json"), ModelOptions.NONE)
                                .schedule())
                        .violations())
                .isEmpty();
    }

    @Test
    void sumsThatOverlapOnceNothingIsDiscardedAreNamed() {
        Schedule schedule = SampleSchedules.typed(
                "mesh:3 reduce --switching store-and-forward",
                step(Transfer.along(1, 0)),
                step(Transfer.along(2, 1).carrying(2, 0, 0).withOp(Op.COPY)),
                step(Transfer.along(1, 0)));
        assertThat(Validator.check(schedule).violations()).isEmpty();
        assertThat(ExportFormat.MSCCL.write(schedule, folder.resolve("a.json")))
                .last()
                .asString()
                .contains("in step 3 two partial sums overlap");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mesh:2x3 allgather", "ring:5 alltoall", "fattree:4,2 allreduce"})
    void aScheduleInBytesReadsBackValidWithASendForEachPiece(String problem) {
        Schedule schedule = SampleSchedules.inBytes(problem + " --switching store-and-forward", 3, 1 << 20);
        Schedule back = ScheduleFiles.read(export(schedule, "a.json"), ModelOptions.NONE)
                .schedule();
        assertThat(Validator.check(back).violations()).isEmpty();
        assertThat(back.transfers())
                .isEqualTo(schedule.stream()
                        .mapToInt(transfer -> transfer.pieces().size())
                        .sum());
    }

    private static Transfer[] ofBothBlocks(Op op, int from, int to, int otherFrom, int otherTo) {
        return Stream.of(0, 3)
                .flatMap(block -> Stream.of(Transfer.along(from, to), Transfer.along(otherFrom, otherTo))
                        .map(transfer ->
                                transfer.carrying(transfer.sender(), block, 0).withOp(op)))
                .toArray(Transfer[]::new);
    }

    private void assertRefused(Schedule schedule, String why) {
        assertThatThrownBy(() -> export(schedule, "refused.json"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(why);
        assertThat(folder).isEmptyDirectory();
    }

    private static Schedule relayed(String problem) {
        return SampleSchedules.of(problem + " --switching store-and-forward");
    }

    private Path export(Schedule schedule, String name) {
        Path file = folder.resolve(name);
        ExportFormat.MSCCL.write(schedule, file);
        return file;
    }
}
