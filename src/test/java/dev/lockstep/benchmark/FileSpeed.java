package dev.lockstep.benchmark;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.lockstep.format.OutputFile;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.schedule.ScheduleCsvWriter;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IORunnable;

/** Writes and reads the 1,047,552 transfers of an all-to-all on the 10-cube, beside Jackson reading them as a tree. */
public final class FileSpeed {
    private static final int NODES = 1024;

    private FileSpeed() {}

    public static void main(String[] args) throws IOException {
        Problem problem = Problems.of("hypercube:10 alltoall");
        Schedule schedule = new Schedule(
                problem, IntStream.range(1, NODES).mapToObj(FileSpeed::exchange).toList());
        Path json = Files.createTempFile("schedule", ".json");
        Path csv = Files.createTempFile("schedule", ".csv");
        try {
            time("write JSON", json, () -> ScheduleFiles.write(ScheduleFile.of(schedule), json));
            time("read JSON", json, () -> ScheduleFiles.read(json, ModelOptions.NONE));
            time("write CSV", csv, () -> OutputFile.write(csv, out -> ScheduleCsvWriter.write(schedule, out)));
            time(
                    "read CSV",
                    csv,
                    () -> ScheduleFiles.read(
                            csv, ModelOptions.NONE, problem.network(), problem.collective(), System.err::println));
            time("JSON tree", json, () -> new JsonMapper().readTree(json.toFile()));
        } finally {
            Files.delete(json);
            Files.delete(csv);
        }
    }

    /** Each node sends to the one whose id differs in these bits, lowest dimension first. */
    private static List<Transfer> exchange(int bits) {
        return IntStream.range(0, NODES)
                .mapToObj(node -> Transfer.along(IntStream.rangeClosed(0, Integer.numberOfTrailingZeros(NODES))
                        .map(dimension -> node ^ (bits & ((1 << dimension) - 1)))
                        .distinct()
                        .toArray()))
                .toList();
    }

    private static void time(String what, Path file, IORunnable work) throws IOException {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        work.run();
        double seconds = (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9;
        System.out.printf(Locale.ROOT, "%-10s %5.2f s of CPU, %d MB%n", what, seconds, Files.size(file) / 1_000_000);
    }
}
