package dev.lockstep.cli;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.OutputStreams;
import dev.lockstep.format.export.ExportFormat;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.validate.Verdict;
import dev.lockstep.workflow.Validation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a valid schedule for another tool, and says how to go on from there. */
@Command(
        name = "export",
        description = "Write a valid schedule for MPI, PyTorch, MSCCL or SimGrid, or as tables.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep export schedule.json --to mpi -o schedule.c",
            "  lockstep export small.json large.json --to mpi-library -o lockstep.c",
            "  lockstep export schedule.json --to simgrid -o platform.xml",
            "  lockstep export schedule.json --to csv -o routes.csv",
            "",
            "An invalid schedule is refused with exit code 1."
        })
final class ExportCommand implements Callable<Integer> {
    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            required = true,
            completionCandidates = Formats.class,
            description =
                    "mpi (a C program), mpi-library (for LD_PRELOAD), pytorch, msccl-xml (for the MSCCL runtime), msccl (for msccl-tools),"
                            + " simgrid, csv (source routes) or slots (router tables).")
    String formatName = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description =
                    "The file to write. For simgrid, or MPI with a placement, a host file goes beside it, as .hosts.")
    Path file = Path.of("");

    @Mixin
    ScheduleInput input = new ScheduleInput();

    @Parameters(index = "1..*", paramLabel = "MORE", description = "Further schedules for one mpi-library.")
    List<Path> more = new ArrayList<>();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        ExportFormat format = Names.parse(ExportFormat.class, "format", formatName);
        format.requireRoomFor(1 + more.size());
        Path first = input.file;
        ResultFiles.requireWritable(List.of(file), input);
        List<Schedule> schedules = new ArrayList<>();
        for (Path source : Stream.concat(Stream.of(input.file), more.stream()).toList()) {
            input.file = source;
            Validation validation = ResultFiles.validate(input.read(output::note), input);
            if (!validation.valid()) {
                return refuse(validation.verdict());
            }
            schedules.add(validation.schedule());
        }
        List<Path> files = format.files(schedules.get(0), file);
        input.file = first;
        ResultFiles.requireWritable(files, input);
        ResultFiles.requireWritable(files, more);
        format.write(schedules, file).forEach(output::note);
        output.print(() -> ResultFiles.json(files, true), () -> lines(format, schedules, files));
        return Main.DONE;
    }

    private int refuse(Verdict verdict) {
        output.err()
                .println("lockstep: " + input.file + " is invalid, so nothing was written: "
                        + verdict.violations().get(0).message()
                        + (verdict.count() == 1
                                ? ""
                                : "; 'lockstep validate' lists " + (verdict.count() - 1) + " more"));
        output.print(() -> ResultFiles.json(List.of(), false), List::of);
        return Main.NO;
    }

    private List<String> lines(ExportFormat format, List<Schedule> schedules, List<Path> files) {
        String wrote = "Wrote " + files.stream().map(OutputFile::name).collect(Collectors.joining(" and ")) + ": "
                + schedules.stream()
                        .map(schedule -> TimeFormat.text(schedule.model(), schedule.time()) + " on "
                                + Plural.count(schedule.network().terminals(), "rank"))
                        .collect(Collectors.joining("; "))
                + ".";
        if (OutputStreams.isStream(file)) {
            // The advice would name a file that does not exist.
            return List.of(wrote);
        }
        return Stream.concat(Stream.of(wrote), advice(format, schedules.get(0), files).stream())
                .toList();
    }

    private List<String> advice(ExportFormat format, Schedule schedule, List<Path> files) {
        int ranks = schedule.network().terminals();
        String hosts = files.size() > 1 ? " -f " + word(files.get(1)) : "";
        return switch (format) {
            case MPI ->
                List.of("Run it: mpicc -O2 -o schedule " + word(file) + " && mpiexec -n " + ranks + hosts + " "
                        + program(schedule));
            case MPI_LIBRARY ->
                List.of(
                        "Build it: mpicc -O2 -shared -fPIC -o liblockstep.so " + word(file),
                        "Use it: mpiexec -n " + ranks + hosts
                                + " env LD_PRELOAD=./liblockstep.so LOCKSTEP_REPORT=1 ./application");
            case SIMGRID ->
                List.of("Run the mpi export on it: smpicc -O2 -o schedule schedule.c && smpirun -np " + ranks
                        + " -platform " + word(file) + " -hostfile " + word(files.get(1))
                        + " --cfg=smpi/simulate-computation:no --cfg=smpi/bw-factor:0:1 --cfg=smpi/lat-factor:0:1 "
                        + program(schedule));
            case MSCCL_XML -> List.of("Use it: put it in a folder of such files, and name that in MSCCL_ALGO_DIR.");
            case PYTORCH -> List.of("Check it: python " + word(file));
            case CSV, SLOTS, MSCCL -> List.of();
        };
    }

    /** The MPI program, with the four-byte elements of a piece if the schedule has a size. */
    private static String program(Schedule schedule) {
        Collective collective = schedule.collective();
        return "./schedule"
                + (collective.isSized() && collective.hasEqualPieces()
                        ? " "
                                + Math.max(
                                        1,
                                        collective
                                                .pieceBytes(0, 0)
                                                .divide(Integer.BYTES)
                                                .longValue())
                        : "");
    }

    /** A path as one word of the shell. */
    private static String word(Path path) {
        String text = path.toString();
        return text.matches("[\\p{L}\\p{N}_./+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    static final class Formats extends CompletionCandidates {
        Formats() {
            super(ExportFormat.class);
        }
    }
}
