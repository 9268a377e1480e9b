package dev.lockstep.cli;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.trace.ParaverReader;
import dev.lockstep.report.LoadCurve;
import dev.lockstep.workflow.trace.TraceAnalysis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Finds the period of a Paraver trace and cuts out a typical iteration. */
@Command(
        name = "trace",
        description = "Find the iterations in an application's Paraver trace, and cut out the traffic of one.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep trace run.prv -o iteration.csv -o signal.svg",
            "  lockstep evolve torus:4x4 alltoallv:iteration.csv --bandwidth 25GB/s --place",
            "",
            "The exit code is 1 for a trace with no period."
        })
final class TraceCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "A Paraver trace, as Extrae writes it: .prv or .prv.gz.")
    Path file = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the iteration's traffic (.csv) or a plot of the signal (.svg, .png, .pdf). Repeatable.")
    List<Path> files = new ArrayList<>();

    @Mixin
    ThreadsFlag threads = new ThreadsFlag();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        files.forEach(LoadCurve::requireFormat);
        ResultFiles.requireWritable(files, List.of(file));
        List<String> notes = new ArrayList<>();
        TraceAnalysis analysis = analyse(notes);
        notes.forEach(output::note);
        TraceSummary summary = new TraceSummary(file, analysis);
        output.print(summary::json, summary::lines);
        for (Path result : files) {
            output.note(
                    analysis.write(result)
                            ? "wrote " + OutputFile.name(result)
                            : "there is no iteration to write to " + OutputFile.name(result));
        }
        return analysis.periodicity() == null ? Main.NO : Main.DONE;
    }

    @SuppressWarnings("try")
    private TraceAnalysis analyse(List<String> notes) {
        ParaverReader reader = new ParaverReader(file, threads.count());
        try (ProgressLine ignored = new ProgressLine(output.err(), reader::progress, () -> "reading the trace")) {
            return new TraceAnalysis(file, reader, threads.count(), notes::add);
        }
    }
}
