package dev.lockstep.benchmark;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.lockstep.format.OutputFile;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.schedule.ScheduleCsvWriter;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.message.SizedProblems;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Violation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IORunnable;

/** Writes, reads and validates the 1,047,552 transfers of an all-to-all on the 10-cube, in steps, cycles and bytes,
 * beside Jackson reading the steps as a tree. */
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
            time("validate", json, () -> requireValid(schedule));
            for (int flits : new int[] {16, 1_000_000}) {
                timeTimed(
                        flits + " flits",
                        spaced(
                                Problems.of("hypercube:10 alltoall --sync timed --flits " + flits),
                                schedule,
                                flits + 100),
                        json);
            }
            Network rated = problem.network().withFigures(channel -> SizedProblems.figures(50, 0.5));
            timeTimed(
                    "1 GB",
                    spaced(
                            SizedProblems.of(rated, "alltoall --switching wormhole --chunks 1", 1_000_000_000),
                            schedule,
                            30_000_000),
                    json);
        } finally {
            Files.delete(json);
            Files.delete(csv);
        }
    }

    private static void timeTimed(String what, Schedule schedule, Path json) throws IOException {
        time("write JSON, " + what, json, () -> ScheduleFiles.write(ScheduleFile.of(schedule), json));
        time("read JSON, " + what, json, () -> ScheduleFiles.read(json, ModelOptions.NONE));
        time("validate, " + what, json, () -> requireValid(schedule));
    }

    /** Starts a step every so often. */
    private static Schedule spaced(Problem timed, Schedule steps, long period) {
        return Schedule.timed(
                timed,
                IntStream.range(0, steps.length())
                        .boxed()
                        .flatMap(step ->
                                steps.steps().get(step).stream().map(transfer -> transfer.startingAt(step * period)))
                        .toList());
    }

    private static void requireValid(Schedule schedule) {
        List<Violation> violations = Validator.check(schedule).violations();
        if (!violations.isEmpty()) {
            throw new IllegalStateException(violations.get(0).message());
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
        System.out.printf(Locale.ROOT, "%-24s %5.2f s of CPU, %d MB%n", what, seconds, Files.size(file) / 1_000_000);
    }
}
