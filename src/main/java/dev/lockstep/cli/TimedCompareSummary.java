package dev.lockstep.cli;

import dev.lockstep.input.Quantities;
import dev.lockstep.report.Plot;
import dev.lockstep.schedule.CollectiveBandwidth;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Placements;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.workflow.compare.TimedComparison;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Timed schedules beside their rivals, as text, as JSON and as a plot.
 *
 * @param bySize ascending
 */
record TimedCompareSummary(List<TimedComparison> bySize) {
    private static final String BOUND = "lower bound";

    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("valid", true);
        json.put("unit", TimeFormat.unit(model()));
        json.put("sizes", sizes());
        if (!inBytes()) {
            json.put("flits", sizes());
        }
        json.put("schedules", names().stream().map(this::json).toList());
        json.put("timeBounds", each(one -> TimeFormat.value(model(), one.bound())));
        if (isPlaced()) {
            json.put("placements", each(one -> Placements.names(one.problem())));
        }
        json.put("winners", each(one -> one.standing().winner()));
        json.put("speedups", each(one -> one.standing().speedup()));
        return json;
    }

    List<String> lines() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row(TimeFormat.unit(model()), one -> inWords(List.of(TimedComparison.sizeOf(one.problem())))));
        for (String name : names()) {
            rows.add(row(
                    name,
                    one -> time(one, name)
                            .map(time -> cell(time) + (one.cutShort().contains(name) ? "*" : ""))
                            .orElse("-")));
        }
        rows.add(row(isPlaced() ? BOUND + ", as placed" : BOUND, one -> cell(one.bound())));
        rows.add(row(
                "best rival / evolved",
                one -> String.format(Locale.ROOT, "%.3f", one.standing().speedup())));

        List<String> lines =
                new ArrayList<>(List.of(SummaryText.title(bySize.get(0).problem(), 0)));
        lines.addAll(SummaryText.table("l" + "r".repeat(bySize.size()), rows));
        CompareVerdicts verdicts = new CompareVerdicts(
                each(TimedComparison::standing),
                "The rival",
                indices -> inWords(indices.stream().map(sizes()::get).toList()));
        lines.addAll(verdicts.winners());
        lines.addAll(verdicts.changes());
        lines.addAll(verdicts.fastestRivals());
        if (!inBytes()
                && bySize.stream().anyMatch(one -> Collections.min(one.times().values()) < one.bound())) {
            lines.add(
                    "A rival is below the bound, which holds only for worms that never share a channel or a port: the rival's interleave their flits.");
        }
        if (bySize.stream().anyMatch(one -> !one.cutShort().isEmpty())) {
            lines.add("* Its tuning reached the limit of work, so another chunking or variant may be faster.");
        }
        if (bySize.stream().anyMatch(one -> !one.tooLarge().isEmpty())) {
            lines.add("- It has too many transfers to simulate.");
        }
        return lines;
    }

    /** Bus bandwidth against bytes, or cycles against flits. */
    Plot plot() {
        Problem problem = bySize.get(0).problem();
        Plot plot = inBytes()
                ? new Plot(problem.collective() + " on " + problem.network(), "size", "bus bandwidth (GB/s)").bytesX()
                : CompareSummary.emptyPlot(problem);
        double[] sizes = sizes().stream().mapToDouble(size -> size).toArray();
        for (String name : names()) {
            plot.line(
                    name,
                    sizes,
                    bySize.stream()
                            .mapToDouble(one -> time(one, name)
                                    .map(time -> plotted(one, time))
                                    .orElse(Double.NaN))
                            .toArray());
        }
        return plot.reference(
                inBytes() ? "upper bound" : BOUND,
                sizes,
                bySize.stream().mapToDouble(one -> plotted(one, one.bound())).toArray());
    }

    private Map<String, Object> json(String name) {
        Map<String, Object> json = new LinkedHashMap<>();
        List<@Nullable Number> times = known(name, (one, time) -> TimeFormat.value(model(), time));
        json.put("name", name);
        json.put("time", times);
        if (inBytes()) {
            json.put("busbw", known(name, this::plotted));
            json.put(
                    "chunks",
                    known(
                            name,
                            (one, time) -> Objects.requireNonNull(one.chunks().get(name))));
            json.put("cutShort", each(one -> one.cutShort().contains(name)));
        } else {
            json.put("cycles", times);
        }
        return json;
    }

    /** A figure for each size, or null where the schedule was not timed. */
    private List<@Nullable Number> known(String name, BiFunction<TimedComparison, Long, Number> figure) {
        List<@Nullable Number> figures = new ArrayList<>();
        bySize.forEach(one ->
                figures.add(time(one, name).map(time -> figure.apply(one, time)).orElse(null)));
        return figures;
    }

    private double plotted(TimedComparison one, long time) {
        return inBytes()
                ? CollectiveBandwidth.of(one.problem().collective(), time).busbw()
                : time;
    }

    private String cell(long time) {
        return inBytes()
                ? String.format(Locale.ROOT, "%,.3f", Quantities.microseconds(time))
                : String.format(Locale.ROOT, "%,d", time);
    }

    private String inWords(List<Long> sizes) {
        return inBytes()
                ? CompareVerdicts.listed(
                        sizes.stream().map(Quantities::formatBytes).toList())
                : CompareVerdicts.flits(sizes);
    }

    private static Optional<Long> time(TimedComparison one, String name) {
        return Optional.ofNullable(one.times().get(name));
    }

    private List<String> names() {
        return bySize.stream()
                .flatMap(one -> Stream.concat(one.times().keySet().stream(), one.tooLarge().stream()))
                .distinct()
                .toList();
    }

    private List<String> row(String name, Function<TimedComparison, String> cell) {
        return Stream.concat(Stream.of(name), bySize.stream().map(cell)).toList();
    }

    private <T> List<T> each(Function<TimedComparison, T> value) {
        return bySize.stream().map(value).toList();
    }

    private List<Long> sizes() {
        return each(one -> TimedComparison.sizeOf(one.problem()));
    }

    private boolean isPlaced() {
        return bySize.get(0).problem().collective().isPlaced();
    }

    private boolean inBytes() {
        return model().unit() == Model.Unit.PICOSECOND;
    }

    private Model model() {
        return bySize.get(0).problem().model();
    }
}
