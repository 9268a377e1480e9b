package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.Key;
import dev.lockstep.experiment.plan.Options;
import dev.lockstep.experiment.run.Run;
import dev.lockstep.experiment.table.Statistics.Interval;
import dev.lockstep.input.Plural;
import dev.lockstep.report.Plot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The table that every experiment has: each case's best length against its bound, and how reliably it was found. */
record Steps(Results results) implements Topic {
    private static final String CAPTION = "Steps (slots under TDM) are the least of all seeds, and optimal means that"
            + " they equal the lower bound. A success is a run that reached the least length known here for its"
            + " problem; the interval is Clopper-Pearson's, and the time is the median over the successes.";

    @Override
    public Table<Row> table() {
        List<Key> shown = results.keys();
        Table<Row> table = new Table<>("steps", "Steps", CAPTION, results.rows());
        for (Key key : Key.values()) {
            if (shown.contains(key)) {
                table.column(key.toString(), row -> row.value(key));
            } else if (!key.ofBudget() && !results.rows().get(0).value(key).isEmpty()) {
                table.data(key.toString(), row -> row.value(key));
            }
        }
        return table.column("terminals", row -> row.identity().terminals())
                .column("bound", ifSolved(Row::bound))
                .column("argument", Row::argument)
                .column("steps", row -> row.solved() ? row.steps() : "failed")
                .column("optimal", row -> row.optimal() ? "yes" : "no")
                .shown("successes", row -> results.successes(row).size() + "/" + row.seeds())
                .shown("95% interval", this::range)
                .data("successes", row -> results.successes(row).size())
                .data("seeds", Row::seeds)
                .data("rate low", row -> Words.digits(interval(row).low(), 3))
                .data("rate high", row -> Words.digits(interval(row).high(), 3))
                .column("seconds to best", this::medianSeconds)
                .column("budget", Row::budget)
                .data("best seed", ifSolved(row -> row.best().seed()))
                .data("cycles", ifSolved(row -> row.best().cycles()))
                .data("schedule", Row::schedule)
                .data(
                        "command",
                        ifSolved(row -> row.options().command(row.best().seed())))
                .data("version", row -> results.header().version())
                .data("machine", row -> String.join("; ", results.header().machines()))
                .links("schedule", ifSolved(Steps::evidence));
    }

    @Override
    public List<String> findings() {
        List<String> open = results.solved().stream()
                .filter(row -> !row.optimal() && !results.keys().contains(Key.METHOD))
                .map(row -> results.title(row) + ": " + row.steps() + " against " + row.bound())
                .toList();
        List<String> findings = new ArrayList<>();
        findings.add("Proven optimal: " + results.optimal() + " of "
                + Plural.count(results.rows().size(), "row") + "."
                + (open.isEmpty() ? "" : " Above the bound: " + open.size() + Words.aside(open) + "."));
        for (Row row : results.rows()) {
            row.failures().stream()
                    .collect(Collectors.groupingBy(Row.Failure::reason, LinkedHashMap::new, Collectors.counting()))
                    .forEach((reason, runs) -> findings.add(
                            Plural.count(runs, "run") + " of " + results.title(row) + " failed: " + reason));
        }
        return findings;
    }

    /** Steps over size for each family of networks, a line for each kind of case that comes in enough sizes. */
    @Override
    public Map<String, Plot> plots() {
        List<Key> keys = new ArrayList<>(results.keys());
        keys.remove(Key.NETWORK);
        if (keys.contains(Key.LABEL)) {
            keys.remove(Key.ROOT);
        }
        Map<String, Plot> plots = new LinkedHashMap<>();
        Series.byFamily(results.solved()).forEach((family, rows) -> {
            Map<Options, Series> lines = Series.of(rows, row -> row.options().only(keys::contains));
            if (!lines.isEmpty() && !keys.contains(Key.METHOD)) {
                plots.put("steps " + family, plot(family, lines));
            }
        });
        return plots;
    }

    /** Lines that would hide each other are drawn once, with all their names. */
    private static Plot plot(String family, Map<Options, Series> lines) {
        Map<String, List<Options>> alike = new LinkedHashMap<>();
        lines.forEach((name, line) -> alike.computeIfAbsent(
                        Arrays.toString(line.sizes()) + Arrays.toString(line.values(Row::steps)),
                        shape -> new ArrayList<>())
                .add(name));
        Series all = new Series(
                lines.values().stream().flatMap(line -> line.rows().stream()).toList());
        double[] sizes = all.sizes();
        Plot plot = new Plot("Steps on " + family + " networks", "terminals", "steps").logY();
        if (sizes[sizes.length - 1] > 10 * sizes[0]) {
            plot.logX();
        }
        for (List<Options> names : alike.values()) {
            Series line = Objects.requireNonNull(lines.get(names.get(0)));
            plot.line(
                    names.stream().map(Options::toString).collect(Collectors.joining("\n= ")),
                    line.sizes(),
                    line.values(Row::steps));
        }
        return plot.points("lower bounds", sizes, all.values(Row::bound));
    }

    private static String evidence(Row row) {
        String seed = "seed " + row.best().seed();
        return row.schedule().isEmpty() ? seed + ", not kept" : Markup.link(seed, row.schedule());
    }

    private Interval interval(Row row) {
        return Statistics.successRate(results.successes(row).size(), row.seeds());
    }

    private String range(Row row) {
        Interval interval = interval(row);
        return Math.round(100 * interval.low()) + "–" + Words.percent(interval.high());
    }

    private String medianSeconds(Row row) {
        return Words.digits(Statistics.median(results.successes(row).stream().mapToDouble(Run::secondsToBest)), 2);
    }

    private static Function<Row, Object> ifSolved(Function<Row, Object> cell) {
        return row -> row.solved() ? cell.apply(row) : "";
    }
}
