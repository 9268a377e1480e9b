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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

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
        Path python = Tools.find("python3");
        Tools.skipUnless(
                Tools.run(folder, Map.of(), python, "-B", "-c", "import msccl").exit() == 0,
                "python3 cannot import msccl-tools");
        List<Object> command = new ArrayList<>(List.of(python, "-B", "-c", CHECK));
        for (String problem : PROBLEMS) {
            command.add(export(relayed(problem), PROBLEMS.indexOf(problem) + ".json"));
        }
        assertThat(Tools.run(folder, Map.of(), command.toArray()).succeeded().lines())
                .filteredOn(line -> line.startsWith("checked"))
                .hasSameSizeAs(PROBLEMS);
    }

    @Test
    void whatTheFormatCannotExpressIsRefusedByName() {
        assertRefused(SampleSchedules.of("mesh:3 alltoall"), "passes through '1'");
        assertRefused(SampleSchedules.of("mesh:2 alltoall --switching tdm"), "no clock slots");
        assertRefused(
                SampleSchedules.typed(
                        "mesh:2 reduce",
                        step(Transfer.along(1, 0)),
                        step(Transfer.along(1, 0).withOp(Op.COPY))),
                "step 2: a copy to '0' discards a partial sum");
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
