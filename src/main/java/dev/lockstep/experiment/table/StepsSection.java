package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.experiment.plan.CaseOptions;
import dev.lockstep.experiment.run.RunResult;
import dev.lockstep.experiment.table.Statistics.ConfidenceInterval;
import dev.lockstep.input.Plural;
import dev.lockstep.report.Plot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The table that every experiment has: each case's best length against its bound, and how reliably it was found. */
record StepsSection(ExperimentResults results) implements ReportSection {
    private static final String CAPTION = " are the least of all seeds, and optimal means that"
            + " they equal the lower bound. A success is a run that reached the least length known here for its"
            + " problem; the interval is Clopper-Pearson's, and the time is the median over the successes.";

    @Override
    public Table<CaseResult> table() {
        List<CaseKey> shown = results.keys();
        Table<CaseResult> table = new Table<>(
                results.measure(),
                StringUtils.capitalize(results.measure()),
                (results.timed() ? "Times" : "Steps (slots under TDM)") + CAPTION,
                results.rows());
        for (CaseKey key : CaseKey.values()) {
            if (shown.contains(key)) {
                table.column(key.toString(), row -> row.value(key));
            } else if (!key.ofBudget() && !results.rows().get(0).value(key).isEmpty()) {
                table.data(key.toString(), row -> row.value(key));
            }
        }
        table.column("terminals", row -> row.identity().terminals());
        if (results.timed()) {
            table.column("unit", CaseResult::unit);
        }
        return table.column("bound", ifSolved(row -> row.figure(row.bound())))
                .column("argument", CaseResult::argument)
                .column(results.measure(), row -> row.solved() ? row.figure(row.time()) : "failed")
                .column("optimal", row -> row.optimal() ? "yes" : "no")
                .shown("successes", row -> results.successes(row).size() + "/" + row.seeds())
                .shown("95% interval", this::range)
                .data("successes", row -> results.successes(row).size())
                .data("seeds", CaseResult::seeds)
                .data("rate low", row -> ReportText.digits(interval(row).low(), 3))
                .data("rate high", row -> ReportText.digits(interval(row).high(), 3))
                .column("seconds to best", this::medianSeconds)
                .column("budget", CaseResult::budget)
                .data("best seed", ifSolved(row -> row.best().seed()))
                .data("cycles", ifSolved(row -> row.best().cycles()))
                .data("schedule", CaseResult::schedule)
                .data(
                        "command",
                        ifSolved(row -> row.options().command(row.best().seed())))
                .data("version", row -> results.header().version())
                .data("machine", row -> String.join("; ", results.header().machines()))
                .links("schedule", ifSolved(StepsSection::evidence));
    }

    @Override
    public List<String> findings() {
        List<String> open = results.solved().stream()
                .filter(row -> !row.optimal() && !results.keys().contains(CaseKey.METHOD))
                .filter(row -> !results.header().metadata().sampled())
                .map(results::withGap)
                .toList();
        List<String> findings = new ArrayList<>();
        findings.add("Proven optimal: " + results.optimal() + " of "
                + Plural.count(results.rows().size(), "row") + "."
                + (open.isEmpty() ? "" : " Above the bound: " + open.size() + ReportText.bracketedList(open) + "."));
        for (CaseResult row : results.rows()) {
            row.failures().stream()
                    .collect(Collectors.groupingBy(
                            CaseResult.FailedRun::reason, LinkedHashMap::new, Collectors.counting()))
                    .forEach((reason, runs) -> findings.add(
                            Plural.count(runs, "run") + " of " + results.title(row) + " failed: " + reason));
            long memoryLimited =
                    row.runs().stream().filter(RunResult::memoryLimited).count();
            if (memoryLimited > 0) {
                findings.add(Plural.count(memoryLimited, "run") + " of " + results.title(row)
                        + " stopped for lack of memory: allow a larger heap with JAVA_OPTS=-Xmx.");
            }
        }
        return findings;
    }

    /** Steps over size for each family of networks, a line for each kind of case that comes in enough sizes. */
    @Override
    public Map<String, Plot> plots() {
        List<CaseKey> keys = new ArrayList<>(results.keys());
        keys.remove(CaseKey.NETWORK);
        if (keys.contains(CaseKey.LABEL)) {
            keys.remove(CaseKey.ROOT);
        }
        Map<String, Plot> plots = new LinkedHashMap<>();
        SizeSeries.byFamily(results.solved()).forEach((family, rows) -> {
            Map<CaseOptions, SizeSeries> lines =
                    SizeSeries.of(rows, row -> row.options().only(keys::contains));
            if (!lines.isEmpty()
                    && !keys.contains(CaseKey.METHOD)
                    && !results.timed()
                    && !results.header().metadata().sampled()) {
                plots.put("steps " + family, plot(family, lines));
            }
        });
        return plots;
    }

    /** A panel for each number of ports, where that varies. */
    private static Plot plot(String family, Map<CaseOptions, SizeSeries> lines) {
        Plot plot = new Plot("Steps on " + family + " networks", "terminals", "steps")
                .logX()
                .wholeX()
                .logY()
                .wholeY();
        lines.forEach((name, line) -> {
            CaseResult first = line.rows().get(0);
            boolean portsVary = lines.keySet().stream().anyMatch(other -> other.has(CaseKey.PORTS));
            plot.panel(portsVary ? "ports " + first.value(CaseKey.PORTS) : "")
                    .line(name.without(CaseKey.PORTS).toString(), line.sizes(), line.values(CaseResult::time))
                    .points("lower bounds", line.sizes(), line.values(CaseResult::bound));
        });
        return plot;
    }

    private static String evidence(CaseResult row) {
        String seed = "seed " + row.best().seed();
        return row.schedule().isEmpty() ? seed + ", not kept" : Markup.link(seed, row.schedule());
    }

    private ConfidenceInterval interval(CaseResult row) {
        return Statistics.successRate(results.successes(row).size(), row.seeds());
    }

    private String range(CaseResult row) {
        ConfidenceInterval interval = interval(row);
        return Math.round(100 * interval.low()) + "–" + ReportText.percent(interval.high());
    }

    private String medianSeconds(CaseResult row) {
        return ReportText.digits(
                Statistics.median(results.successes(row).stream().mapToDouble(RunResult::secondsToBest)), 2);
    }

    private static Function<CaseResult, Object> ifSolved(Function<CaseResult, Object> cell) {
        return row -> row.solved() ? cell.apply(row) : "";
    }
}
