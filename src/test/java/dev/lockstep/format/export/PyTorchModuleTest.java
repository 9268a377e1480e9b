package dev.lockstep.format.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.Tools;
import dev.lockstep.Tools.Ended;
import dev.lockstep.schedule.Schedule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PyTorch is too large to require, so these tests run only where python3 can import it. They use gloo over loopback. */
class PyTorchModuleTest {
    private static final String RELAYED = " --switching store-and-forward";

    @TempDir
    Path folder;

    /** The script checks each module, and then uses the allreduce as an application would. */
    @Test
    void everyCollectiveMatchesPyTorchsOwnAndTheHookTrainsAlike() throws Exception {
        Path python = Tools.pythonWith("torch", folder);
        List<Schedule> schedules = List.of(
                SampleSchedules.inBytes("mesh:3 allreduce" + RELAYED, 5, 1 << 20),
                SampleSchedules.inBytes("mesh:3 allgather" + RELAYED, 5, 1 << 20),
                SampleSchedules.inBytes("mesh:3 alltoall" + RELAYED, 5, 1 << 20),
                SampleSchedules.inCycles("ring:3 reduce-scatter --chunks 2"),
                SampleSchedules.of("mesh:3 broadcast --root 2 --chunks 2"),
                SampleSchedules.of("mesh:3 scatter --root 1 --switching tdm"),
                SampleSchedules.of("mesh:3 gather --root 1" + RELAYED),
                SampleSchedules.of("mesh:3 reduce --root 2"));
        schedules.forEach(schedule ->
                ExportFormat.PYTORCH.write(schedule, folder.resolve("by_" + Templates.identifier(schedule) + ".py")));
        Map<String, String> environment = Map.of("PYTHONPATH", folder.toString(), "GLOO_SOCKET_IFNAME", "lo");
        assertThat(Tools.run(folder, environment, python, "-B", MpiTools.source("training.py"))
                        .succeeded())
                .contains("checked 8 modules", "trained alike");
    }

    @Test
    void aModuleChecksItselfAndNamesStayText() throws Exception {
        Path python = Tools.pythonWith("torch", folder);
        Schedule schedule = SampleSchedules.awkward();
        assertThat(run(python, schedule).succeeded()).contains("OK: alltoall on </title><i>*/.edges matches");
        Ended faulty = run(python, SampleSchedules.withoutLastTransfer(schedule));
        assertThat(faulty.exit()).isEqualTo(1);
        assertThat(faulty.output()).contains("FAILED: ").doesNotContain("Traceback");
    }

    private Ended run(Path python, Schedule schedule) throws Exception {
        ExportFormat.PYTORCH.write(schedule, folder.resolve("schedule.py"));
        return Tools.run(folder, Map.of(), python, "-B", "schedule.py");
    }
}
