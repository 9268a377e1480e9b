package dev.lockstep.cli;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.report.page.Page;
import dev.lockstep.report.page.PageLimits;
import dev.lockstep.report.page.ScheduleAnalysis;
import dev.lockstep.report.page.ScheduleFigure;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Verdict;
import dev.lockstep.workflow.Validation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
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
            "  lockstep show timed.json --times 0-50us -o figure.svg",
            "",
            "The page is one file and works offline. An invalid schedule is drawn too, with its faults."
        })
final class ShowCommand implements Callable<Integer> {
    /** What a figure shows of a schedule that is too long for it. */
    private static final int OPENING_STEPS = 16;

    private static final Pattern RANGE = Pattern.compile("(?<=.)(?:[-–:]|\\.\\.)");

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

    @Option(
            names = "--times",
            paramLabel = "A-B",
            description =
                    "The part of a timed schedule in a figure, such as 100-300 in cycles or 10-25us (default: all).")
    @Nullable
    String times;

    @Mixin
    ScheduleInput input = new ScheduleInput();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        boolean figure = isFigure();

        ResultFiles.requireWritable(List.of(file), input);
        if (figure) {
            Schedule schedule = input.read(output::note).schedule();
            PageLimits.requireDrawable(schedule);
            Verdict verdict = Validator.check(schedule);
            report(
                    schedule,
                    schedule.model().isTimed() ? drawTimes(schedule, verdict.time()) : drawSteps(schedule),
                    verdict,
                    false);
        } else {
            drawPage();
        }
        return Main.DONE;
    }

    private boolean isFigure() {
        String extension = OutputFile.extension(file, "html");
        if (!List.of("html", "htm", "svg").contains(extension)) {
            throw new InputException(
                    "cannot tell what to draw in " + file + ": end its name in .html for a page or .svg for a figure");
        }
        if ((steps != null || times != null) && !extension.equals("svg")) {
            String what = steps != null ? "steps" : "times";
            throw new InputException(
                    "--" + what + " chooses the " + what + " of a figure, and a page has all: drop it or write .svg");
        }
        return extension.equals("svg");
    }

    /** Returns the part that was drawn, as words to put before the length. */
    private String drawSteps(Schedule schedule) {
        if (times != null) {
            throw new InputException("--times is for a timed schedule, and this one counts "
                    + TimeFormat.unit(schedule.model()) + ": use --steps");
        }
        int first = 1;
        int last = schedule.length();
        if (steps != null) {
            String[] ends = RANGE.split(steps, 2);
            first = Names.number("the first of --steps", ends[0], 1, Math.max(1, last));
            last = Names.number("the last of --steps", ends[ends.length - 1], first, Math.max(1, last));
        } else if (last > ScheduleFigure.MAX_STEPS) {
            output.note("a figure holds at most " + ScheduleFigure.MAX_STEPS + " steps, so this one has the first "
                    + OPENING_STEPS + ": choose others with --steps");
            last = OPENING_STEPS;
        }
        OutputFile.write(file, ScheduleFigure.ofSteps(schedule, first, last)::write);
        int drawn = last - first + 1;
        return drawn < schedule.length() ? drawn + " of " : "";
    }

    /** Returns the part that was drawn, as words to put before the length. */
    private String drawTimes(Schedule schedule, long length) {
        if (steps != null) {
            throw new InputException("a timed schedule has no steps: choose a part of it with --times");
        }
        Model model = schedule.model();

        if (times == null) {
            OutputFile.write(file, ScheduleFigure.ofTimes(schedule, 0, length)::write);
            return "";
        }
        String[] ends = RANGE.split(times, 2);
        boolean inBytes = schedule.collective().isSized();
        if (ends.length < 2) {
            throw new InputException(
                    "--times needs a beginning and an end, as in " + (inBytes ? "10-25us" : "100-300"));
        }
        long until = Math.min(length, time("the end of --times", ends[1], inBytes));
        // The end's unit holds for a beginning that has none.
        String unit = ends[0].matches("[0-9. ]+") ? ends[1].replaceAll(".*[0-9.]", "") : "";
        long from = time("the beginning of --times", ends[0] + unit, inBytes);
        if (from >= until) {
            throw new InputException(
                    "--times must begin before it ends, and within the schedule's " + TimeFormat.text(model, length));
        }
        OutputFile.write(file, ScheduleFigure.ofTimes(schedule, from, until)::write);
        return TimeFormat.text(model, until - from) + " of ";
    }

    private static long time(String what, String typed, boolean inBytes) {
        return inBytes ? Quantities.picoseconds(what, typed) : Names.number(what, typed, 0, Integer.MAX_VALUE);
    }

    private void drawPage() {
        ScheduleFile content = input.read(output::note);
        PageLimits.requirePageable(content.schedule());
        Validation validation = ResultFiles.validate(content, input);
        Schedule schedule = validation.schedule();
        ScheduleAnalysis analysis =
                ScheduleAnalysis.of(schedule, validation.verdict(), validation.bound(), validation.claimed());
        OutputFile.write(file, out -> Page.write(analysis, out));
        Simulation simulation = analysis.simulation();
        report(schedule, "", validation.verdict(), simulation != null && simulation.deadlock() != null);
    }

    private void report(Schedule schedule, String part, Verdict verdict, boolean deadlock) {
        String length = part + TimeFormat.text(schedule.model(), verdict.time());
        String faults =
                verdict.valid() ? "" : " of an invalid schedule with " + Plural.count(verdict.count(), "violation");
        output.print(
                () -> ResultFiles.json(List.of(file), verdict.valid()),
                () -> List.of("Wrote " + OutputFile.name(file) + ": " + length + faults
                        + (deadlock ? ", and a deadlock." : ".")));
    }
}
