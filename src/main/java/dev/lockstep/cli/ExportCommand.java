package dev.lockstep.cli;

import dev.lockstep.format.export.ExportFormat;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.validate.Verdict;
import dev.lockstep.workflow.Validation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes a valid schedule for another tool, and says how to go on from there. */
@Command(
        name = "export",
        description = "Write a valid schedule as an MPI program, as tables, or for msccl-tools or SimGrid.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep export schedule.json --to mpi -o schedule.c",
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
            description = "mpi (a C program), csv (source routes), slots (router tables), msccl or simgrid.")
    String formatName = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "The file to write. SimGrid's host file goes beside it, as .hosts.")
    Path file = Path.of("");

    @Mixin
    ScheduleInput input = new ScheduleInput();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        ExportFormat format = Names.parse(ExportFormat.class, "format", formatName);
        List<Path> files = format.files(file);
        ResultFiles.requireWritable(files, input);
        Validation validation = ResultFiles.validate(input.read(output::note), input);
        Verdict verdict = validation.verdict();
        if (!verdict.valid()) {
            output.err()
                    .println("lockstep: " + input.file + " is invalid, so nothing was written: "
                            + verdict.violations().get(0).message()
                            + (verdict.count() == 1
                                    ? ""
                                    : "; 'lockstep validate' lists " + (verdict.count() - 1) + " more"));
            output.print(() -> ResultFiles.json(List.of(), verdict), List::of);
            return Main.NO;
        }
        format.write(validation.schedule(), file);
        output.print(() -> ResultFiles.json(files, verdict), () -> lines(format, validation.schedule(), files));
        return Main.DONE;
    }

    private List<String> lines(ExportFormat format, Schedule schedule, List<Path> files) {
        int ranks = schedule.network().terminals();
        List<String> lines = new ArrayList<>();
        lines.add("Wrote " + files.stream().map(Path::toString).collect(Collectors.joining(" and ")) + ": "
                + SummaryText.length(schedule.model(), schedule.length()) + " on " + Plural.count(ranks, "rank") + ".");
        if (format == ExportFormat.MPI) {
            lines.add("Run it: mpicc -O2 -o schedule " + word(file) + " && mpiexec -n " + ranks + " ./schedule");
        } else if (format == ExportFormat.SIMGRID) {
            lines.add("Run the mpi export on it: smpicc -O2 -o schedule schedule.c && smpirun -np " + ranks
                    + " -platform " + word(file) + " -hostfile " + word(files.get(1)) + " ./schedule");
        }
        return lines;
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
