package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.report.Plot;
import dev.lockstep.schedule.Placements;
import dev.lockstep.schedule.Problem;
import dev.lockstep.workflow.compare.Comparison;
import dev.lockstep.workflow.compare.Comparison.ComparedSchedule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A comparison as text, as JSON and as a plot. */
record CompareSummary(Problem problem, Comparison comparison) {
    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("valid", true);
        json.put("flits", comparison.flits());
        json.put("schedules", comparison.entries());
        if (problem.collective().isPlaced()) {
            json.put("placement", Placements.names(problem));
        }
        json.put("winners", bySize(size -> comparison.standing(size).winner()));
        json.put("speedups", bySize(size -> comparison.standing(size).speedup()));
        return json;
    }

    List<String> lines() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("cycles", "steps", size -> Plural.count(comparison.flits().get(size), "flit")));
        for (ComparedSchedule entry : comparison.entries()) {
            rows.add(row(
                    entry.name(),
                    Integer.toString(entry.steps()),
                    size -> String.format(Locale.ROOT, "%,d", entry.cycles().get(size))));
        }
        rows.add(row(
                "best textbook / evolved",
                "",
                size -> String.format(
                        Locale.ROOT, "%.2f", comparison.standing(size).speedup())));
        List<String> lines = new ArrayList<>(List.of(SummaryText.title(problem)));
        lines.addAll(SummaryText.table("lr" + "r".repeat(comparison.flits().size()), rows));
        lines.addAll(new CompareVerdicts(
                        bySize(comparison::standing),
                        "The textbook's",
                        indices -> CompareVerdicts.flits(
                                indices.stream().map(comparison.flits()::get).toList()))
                .winners());
        int vcs = comparison.textbook().get(0).vcs();
        if (vcs > comparison.evolved().vcs()) {
            lines.add("The textbook schedules ran with " + vcs + " VCs, since their routes could deadlock with "
                    + comparison.evolved().vcs() + ".");
        }
        return lines;
    }

    /** For cycles against flits. */
    static Plot emptyPlot(Problem problem) {
        return new Plot(problem.collective() + " on " + problem.network(), "message size (flits)", "time (cycles)")
                .logX()
                .wholeX()
                .logY()
                .wholeY();
    }

    Plot plot() {
        Plot plot = emptyPlot(problem);
        double[] flits = comparison.flits().stream().mapToDouble(size -> size).toArray();
        for (ComparedSchedule entry : comparison.entries()) {
            plot.line(
                    entry.name(),
                    flits,
                    entry.cycles().stream().mapToDouble(cycles -> cycles).toArray());
        }
        return plot;
    }

    private List<String> row(String name, String steps, IntFunction<String> cell) {
        return Stream.concat(Stream.of(name, steps), bySize(cell).stream()).toList();
    }

    private <T> List<T> bySize(IntFunction<T> value) {
        return IntStream.range(0, comparison.flits().size()).mapToObj(value).toList();
    }
}
