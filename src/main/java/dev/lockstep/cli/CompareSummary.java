package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.report.Plot;
import dev.lockstep.schedule.Problem;
import dev.lockstep.workflow.compare.Comparison;
import dev.lockstep.workflow.compare.Comparison.ComparedSchedule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A comparison as text, as JSON and as a plot. */
record CompareSummary(Problem problem, Comparison comparison) {
    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("valid", true);
        json.put("flits", comparison.flits());
        json.put("schedules", comparison.entries());
        json.put("winners", bySize(size -> comparison.winner(size).name()));
        json.put("speedups", bySize(comparison::speedup));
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
                "best textbook / evolved", "", size -> String.format(Locale.ROOT, "%.2f", comparison.speedup(size))));
        List<String> lines = new ArrayList<>(List.of(SummaryText.title(problem)));
        lines.addAll(SummaryText.table("lr" + "r".repeat(comparison.flits().size()), rows));
        IntStream.range(0, comparison.flits().size())
                .boxed()
                .collect(Collectors.groupingBy(this::verdict, LinkedHashMap::new, Collectors.toList()))
                .forEach((verdict, sizes) -> lines.add(verdict + " at " + sizes(sizes) + "."));
        int vcs = comparison.textbook().get(0).vcs();
        if (vcs > comparison.evolved().vcs()) {
            lines.add("The textbook schedules ran with " + vcs + " VCs, since their routes could deadlock with "
                    + comparison.evolved().vcs() + ".");
        }
        return lines;
    }

    Plot plot() {
        Plot plot = new Plot(problem.collective() + " on " + problem.network(), "message size (flits)", "time (cycles)")
                .logX()
                .logY();
        double[] flits = comparison.flits().stream().mapToDouble(size -> size).toArray();
        for (ComparedSchedule entry : comparison.entries()) {
            plot.line(
                    entry.name(),
                    flits,
                    entry.cycles().stream().mapToDouble(cycles -> cycles).toArray());
        }
        return plot;
    }

    private String verdict(int size) {
        double speedup = comparison.speedup(size);
        return speedup > 1
                ? "The evolved schedule wins"
                : "The textbook's '" + comparison.bestTextbook(size).name() + (speedup < 1 ? "' wins" : "' ties");
    }

    /** As in {@code 1, 4 and 16 flits}. */
    private String sizes(List<Integer> indices) {
        List<Integer> flits = indices.stream().map(comparison.flits()::get).toList();
        String last = Plural.count(flits.get(flits.size() - 1), "flit");
        return flits.size() == 1
                ? last
                : flits.stream()
                        .limit(flits.size() - 1L)
                        .map(Object::toString)
                        .collect(Collectors.joining(", ", "", " and " + last));
    }

    private List<String> row(String name, String steps, IntFunction<String> cell) {
        return Stream.concat(Stream.of(name, steps), bySize(cell).stream()).toList();
    }

    private <T> List<T> bySize(IntFunction<T> value) {
        return IntStream.range(0, comparison.flits().size()).mapToObj(value).toList();
    }
}
