package dev.lockstep.cli;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.report.page.Page;
import dev.lockstep.report.page.PageLimits;
import dev.lockstep.report.page.ScheduleAnalysis;
import dev.lockstep.report.page.StepsFigure;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Verdict;
import dev.lockstep.workflow.Validation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Draws a schedule, valid or not, as a page or a figure. */
@Command(
        name = "show",
        description = "Draw a schedule as an interactive page or as a figure for a paper.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep show schedule.json -o schedule.html",
            "  lockstep show schedule.json --sync none --vcs 1 -o deadlock.html",
            "  lockstep show schedule.json --steps 1-4 -o figure.svg",
            "",
            "The page is one file and works offline. An invalid schedule is drawn too, with its faults."
        })
final class ShowCommand implements Callable<Integer> {
    /** What a figure shows of a schedule that is too long for it. */
    private static final int OPENING_STEPS = 16;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "The page (.html) or figure (.svg) to write.")
    Path file = Path.of("");

    @Option(
            names = "--steps",
            paramLabel = "A-B",
            description = "The steps of a figure, such as 3 or 1-4 (default: all).")
    @Nullable
    String steps;

    @Mixin
    ScheduleInput input = new ScheduleInput();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        boolean figure = isFigure();

        ResultFiles.requireWritable(List.of(file), input);
        if (figure) {
            drawFigure(input.read(output::note).schedule());
        } else {
            drawPage();
        }
        return Main.DONE;
    }

    private boolean isFigure() {
        String extension = Names.fold(FilenameUtils.getExtension(file.toString()));
        if (!List.of("html", "htm", "svg").contains(extension)) {
            throw new InputException(
                    "cannot tell what to draw in " + file + ": end its name in .html for a page or .svg for a figure");
        }
        if (steps != null && !extension.equals("svg")) {
            throw new InputException(
                    "--steps chooses the steps of a figure, and a page has all: drop it or write .svg");
        }
        return extension.equals("svg");
    }

    private void drawFigure(Schedule schedule) {
        int first = 1;
        int last = schedule.length();
        if (steps != null) {
            String[] ends = steps.split("(?<=.)(?:[-–:]|\\.\\.)", 2);
            first = Names.number("the first of --steps", ends[0], 1, Math.max(1, last));
            last = Names.number("the last of --steps", ends[ends.length - 1], first, Math.max(1, last));
        } else if (last > StepsFigure.MAX_STEPS) {
            output.note("a figure holds at most " + StepsFigure.MAX_STEPS + " steps, so this one has the first "
                    + OPENING_STEPS + ": choose others with --steps");
            last = OPENING_STEPS;
        }
        OutputFile.write(file, new StepsFigure(schedule, first, last)::write);
        int drawn = last - first + 1;
        String part = drawn < schedule.length() ? drawn + " of " : "";
        report(part + SummaryText.length(schedule.model(), schedule.length()), Validator.check(schedule), false);
    }

    private void drawPage() {
        ScheduleFile content = input.read(output::note);
        PageLimits.requirePageable(content.schedule());
        Validation validation = ResultFiles.validate(content, input);
        Schedule schedule = validation.schedule();
        ScheduleAnalysis analysis = ScheduleAnalysis.of(
                schedule,
                validation.verdict(),
                validation.bound(),
                validation.claimed(),
                SimulationOptions.of(schedule.model()));
        OutputFile.write(file, out -> Page.write(analysis, out));
        Simulation simulation = analysis.simulation();
        report(
                SummaryText.length(schedule.model(), schedule.length()),
                validation.verdict(),
                simulation != null && simulation.deadlock() != null);
    }

    private void report(String length, Verdict verdict, boolean deadlock) {
        String faults =
                verdict.valid() ? "" : " of an invalid schedule with " + Plural.count(verdict.count(), "violation");
        output.print(
                () -> ResultFiles.json(List.of(file), verdict.valid()),
                () -> List.of("Wrote " + file + ": " + length + faults + (deadlock ? ", and a deadlock." : ".")));
    }
}
