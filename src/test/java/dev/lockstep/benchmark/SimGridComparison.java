package dev.lockstep.benchmark;

import dev.lockstep.Tools.Ended;
import dev.lockstep.cli.CommandRun;
import dev.lockstep.format.export.ExportFormat;
import dev.lockstep.format.export.MpiTools;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.file.PathUtils;

/**
 * Evolves schedules with {@code --hold-latency}, and in four chunks without, runs their MPI programs under SimGrid, and prints them beside
 * the fastest of SimGrid's own algorithms. An algorithm that aborts or gives a wrong result is left out.
 *
 * <p>Arguments: lists of networks, of collectives and of sizes, each separated by commas; and further flags of {@code evolve}.
 */
public final class SimGridComparison {
    private static final Pattern ALGORITHMS = Pattern.compile("Valid algorithms: (.*)\\.");

    private static final long MAX_MEMORY = 8L << 30;

    private record TimedAlgorithm(String name, double microseconds) {}

    private final Path folder;
    private final List<String> flags;

    private SimGridComparison(Path folder, List<String> flags) {
        this.folder = folder;
        this.flags = flags;
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("simgrid");
        try {
            MpiTools.compileForSimGrid(folder, "-O2", "-o", "built-in", MpiTools.source("built-in.c"));
            SimGridComparison comparison =
                    new SimGridComparison(folder, Stream.of(arguments).skip(3).toList());
            for (String network : arguments[0].split(",", -1)) {
                for (String collective : arguments[1].split(",", -1)) {
                    for (String size : arguments[2].split(",", -1)) {
                        comparison.printRow(network, collective, size);
                    }
                }
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private void printRow(String network, String collective, String size) throws Exception {
        Schedule held = evolve("--hold-latency --size " + size, network, collective);
        Schedule overlapped = evolve("--chunks 4 --size " + size, network, collective);
        TimedAlgorithm best = fastest(collective, held.problem());
        System.out.printf(
                Locale.ROOT,
                "| `%s` | %s | %s | %.1f `%s` | %s | %s |%n",
                FilenameUtils.getBaseName(network),
                collective,
                size,
                best.microseconds(),
                best.name(),
                simulate(held),
                simulate(overlapped));
    }

    private Schedule evolve(String model, String network, String collective) {
        Path file = folder.resolve("schedule.json");
        CommandRun.of(
                        "evolve " + model,
                        Stream.concat(Stream.of(network, collective, "-o", file), flags.stream())
                                .toArray())
                .exits(0);
        return ScheduleFiles.read(file, ModelOptions.NONE).schedule();
    }

    /** The time of the exported program, and in brackets that of the schedule. */
    private String simulate(Schedule schedule) throws Exception {
        ExportFormat.MPI.write(schedule, folder.resolve("schedule.c"));
        ExportFormat.SIMGRID.write(schedule, folder.resolve("platform.xml"));
        MpiTools.compileForSimGrid(folder, "-O2", "-o", "schedule", "schedule.c");
        long elements = (long) Math.ceil(schedule.collective().pieceBytes(0, 0).doubleValue() / Integer.BYTES);
        String output = MpiTools.simulate(folder, schedule.network().terminals(), "./schedule", elements, 1)
                .succeeded();
        return String.format(
                Locale.ROOT,
                "%.1f (%.1f)",
                MpiTools.microseconds(output, "schedule"),
                Quantities.microseconds(schedule.time()));
    }

    /** The platform of an empty schedule has shortest routes only. */
    private TimedAlgorithm fastest(String collective, Problem problem) throws Exception {
        ExportFormat.SIMGRID.write(Schedule.timed(problem, List.of()), folder.resolve("platform.xml"));
        int ranks = problem.network().terminals();
        List<TimedAlgorithm> timed = new ArrayList<>();
        List<String> names = new ArrayList<>(algorithms(collective, ranks));
        if (collective.equals("alltoall") && problem.collective().bytes() * ranks * ranks > MAX_MEMORY) {
            // Every rank of this algorithm gathers the buffers of all.
            names.remove("rdb");
        }
        for (String name : names) {
            Ended ended =
                    runBuiltIn(collective, name, ranks, problem.collective().bytes());
            if (ended.exit() == 0) {
                timed.add(new TimedAlgorithm(name, MpiTools.microseconds(ended.output(), "built-in")));
            } else {
                System.err.println("Left out: " + name);
            }
        }
        return Collections.min(timed, Comparator.comparingDouble(TimedAlgorithm::microseconds));
    }

    /** SimGrid lists them when it is given an unknown name. Its "automatic" runs all the others in turn. */
    private List<String> algorithms(String collective, int ranks) throws Exception {
        String output = runBuiltIn(collective, "list", ranks, 0).output();
        String names =
                ALGORITHMS.matcher(output).results().findFirst().orElseThrow().group(1);
        return Stream.of(names.split(", ", -1))
                .filter(name -> !name.equals("automatic"))
                .toList();
    }

    private Ended runBuiltIn(String collective, String algorithm, int ranks, long bytes) throws Exception {
        return MpiTools.simulate(
                folder, ranks, "--cfg=smpi/" + collective + ":" + algorithm, "./built-in", collective, bytes);
    }
}
