package dev.lockstep.report.page;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import dev.lockstep.report.page.layout.Point;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** A figure for a paper, as plain SVG without CSS or script. */
public final class ScheduleFigure {
    public static final int MAX_STEPS = 64;

    private final String markup;

    private ScheduleFigure(Schedule schedule, Point size, String content) {
        markup = Svg.line(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
                        + " width=\"%s\" height=\"%s\" viewBox=\"0 0 %1$s %2$s\" font-family=\"Helvetica,Arial,sans-serif\""
                        + " fill=\"#1c2430\"><title>%3$s</title><rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>%4$s</svg>",
                size.x(), size.y(), Svg.text(schedule.problem().toString()), content);
    }

    /** A small picture of the network for each step from {@code first} to {@code last}, counted from 1. */
    public static ScheduleFigure ofSteps(Schedule schedule, int first, int last) {
        if (last - first + 1 > MAX_STEPS) {
            throw new InputException("a figure holds at most " + MAX_STEPS + " steps, not " + (last - first + 1)
                    + ": choose some, as in --steps 1-16");
        }
        String noun = schedule.model().switching() == Switching.TDM ? "Slot " : "Step ";
        List<Long> steps =
                LongStream.range(first - 1L, Math.max(first, last)).boxed().toList();
        Snapshots snapshots = new Snapshots(new DrawnSchedule(schedule), steps, step -> noun + (step + 1));
        return new ScheduleFigure(
                schedule, snapshots.size(), snapshots.toSvg(snapshots.size().x()));
    }

    /** The channels of a timed schedule over a half-open interval, below the network at a few moments of it. */
    public static ScheduleFigure ofTimes(Schedule schedule, long from, long until) {
        DrawnSchedule drawing = new DrawnSchedule(schedule);
        long span = Math.max(1, until - from);
        List<Long> moments =
                moments(from, span, Snapshots.inARow(drawing.layout().box().size()));
        LongFunction<String> caption =
                time -> drawing.inBytes() ? Quantities.formatTime(time) : String.format(Locale.ROOT, "Cycle %,d", time);
        Snapshots snapshots = new Snapshots(drawing, moments, caption);
        OccupancyChart chart = new OccupancyChart(drawing, from, from + span);
        double top = snapshots.size().y();
        return new ScheduleFigure(
                schedule,
                new Point(Snapshots.MAX_WIDTH, top + chart.height()),
                snapshots.toSvg(Snapshots.MAX_WIDTH)
                        + Svg.line("<g id=\"chart\" transform=\"translate(0 %s)\">%s</g>", top, chart.toSvg(moments)));
    }

    public void write(Writer out) throws IOException {
        out.write(markup);
    }

    /** Round times near the middles of so many equal parts of an interval. */
    private static List<Long> moments(long from, long span, int parts) {
        long grid = (long) Math.pow(10, Math.floor(Math.log10(Math.max(1, span / 20.0))));
        return LongStream.range(0, parts)
                .map(part -> (from + (long) ((part + 0.5) * span / parts)) / grid * grid)
                .distinct()
                .boxed()
                .toList();
    }
}
