package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.experiment.plan.PublishedResult;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.report.Plot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Our lengths beside the figures of others. */
record PublishedSection(ExperimentResults results) implements ReportSection {
    private static final String CAPTION = ". The model counts as different where the"
            + " figure states another, is below our lower bound, or is an exact optimum that we beat.";

    /** How our length compares with a figure. */
    enum PublishedVerdict {
        BETTER,
        MATCHED,
        WORSE,
        DIFFERENT_MODEL;

        static PublishedVerdict of(CaseResult row, PublishedResult figure) {
            boolean sameModel = figure.sharesModelWith(row.identity());
            // A source rounds its microseconds, so times are equal if the table shows them so.
            if (sameModel && row.figure(row.time()).equals(row.figure(figure.time()))) {
                return MATCHED;
            }
            boolean beaten = row.time() < figure.time();
            if (!sameModel || figure.time() < row.bound() || (beaten && figure.exact())) {
                return DIFFERENT_MODEL;
            }
            return beaten ? BETTER : WORSE;
        }

        @Override
        public String toString() {
            return Names.of(this).replace('-', ' ');
        }
    }

    @Override
    public Table<CaseResult> table() {
        Table<CaseResult> table = new Table<>(
                        "published",
                        "Beside published figures",
                        "Each verdict is on our " + results.measure() + CAPTION + sources(),
                        rows())
                .keys(results.keys(), row -> row);
        if (results.timed()) {
            table.column("unit", CaseResult::unit);
        }
        table.column("bound", row -> row.figure(row.bound())).column(results.measure(), row -> row.figure(row.time()));
        for (String heading : headings()) {
            table.shown(
                            heading,
                            row -> cell(
                                    row,
                                    heading,
                                    figure ->
                                            row.figure(figure.time()) + " (" + PublishedVerdict.of(row, figure) + ")"))
                    .data(heading, row -> cell(row, heading, figure -> row.figure(figure.time())))
                    .data(heading + " verdict", row -> cell(row, heading, figure -> PublishedVerdict.of(row, figure)))
                    .data(heading + " source", row -> cell(row, heading, PublishedResult::source));
        }
        return figures().anyMatch(figure -> !figure.note().isEmpty())
                ? table.column("note", PublishedSection::notes)
                : table;
    }

    @Override
    public List<String> findings() {
        List<String> findings = new ArrayList<>();
        for (String heading : headings()) {
            List<PublishedVerdict> verdicts = rows().stream()
                    .flatMap(row -> find(row, heading).map(figure -> PublishedVerdict.of(row, figure)).stream())
                    .toList();
            findings.add("Against " + heading + ": "
                    + Arrays.stream(PublishedVerdict.values())
                            .filter(verdicts::contains)
                            .map(verdict -> verdict + " in " + Collections.frequency(verdicts, verdict))
                            .collect(Collectors.joining(", "))
                    + " of " + Plural.count(verdicts.size(), "row") + ".");
        }
        return findings;
    }

    /** For each family that comes in enough sizes of one case, and in which not everything is at the bound. */
    @Override
    public Map<String, Plot> plots() {
        Map<String, Plot> plots = new LinkedHashMap<>();
        SizeSeries.byFamily(rows()).forEach((family, rows) -> {
            SizeSeries line = new SizeSeries(rows);
            boolean oneCase = rows.stream()
                            .map(row -> results.title(row).without(CaseKey.NETWORK))
                            .distinct()
                            .count()
                    == 1;
            if (line.isLine() && oneCase && !rows.stream().allMatch(PublishedSection::allAtBound)) {
                plots.put("published " + family, plot(family, line));
            }
        });
        return plots;
    }

    private Plot plot(String family, SizeSeries line) {
        Plot plot = new Plot(
                        "Distance from the lower bound on " + family + " networks", "terminals", "% above the bound")
                .wholeX()
                .line("Lockstep", line.sizes(), line.values(row -> excess(row.time(), row)));
        for (String heading : headings()) {
            plot.line(
                    "published: " + heading,
                    line.sizes(),
                    line.values(row -> find(row, heading)
                            .map(figure -> excess(figure.time(), row))
                            .orElse(Double.NaN)));
        }
        return plot;
    }

    private static boolean allAtBound(CaseResult row) {
        return row.optimal() && row.figures().stream().allMatch(figure -> figure.time() == row.bound());
    }

    /** In percent, to one decimal. */
    private static double excess(long time, CaseResult row) {
        return Math.rint(1_000.0 * (time - row.bound()) / row.bound()) / 10;
    }

    private List<CaseResult> rows() {
        return results.solved().stream().filter(row -> !row.figures().isEmpty()).toList();
    }

    private Stream<PublishedResult> figures() {
        return rows().stream().flatMap(row -> row.figures().stream());
    }

    private List<String> headings() {
        return figures().map(PublishedResult::heading).distinct().toList();
    }

    private String sources() {
        Map<String, Set<String>> headings = new LinkedHashMap<>();
        figures()
                .filter(figure -> !figure.heading().equals(figure.source()))
                .forEach(figure -> headings.computeIfAbsent(figure.source(), source -> new LinkedHashSet<>())
                        .add(figure.heading()));
        return headings.entrySet().stream()
                .map(source -> " Source of " + String.join(", ", source.getValue()) + ": " + source.getKey() + ".")
                .collect(Collectors.joining());
    }

    private static String notes(CaseResult row) {
        return row.figures().stream()
                .map(PublishedResult::note)
                .filter(note -> !note.isEmpty())
                .collect(Collectors.joining("; "));
    }

    /** Of several figures under one heading, one in the row's own model goes first. */
    private static Optional<PublishedResult> find(CaseResult row, String heading) {
        return row.figures().stream()
                .filter(figure -> figure.heading().equals(heading))
                .min(Comparator.comparing(figure -> !figure.sharesModelWith(row.identity())));
    }

    private static Object cell(CaseResult row, String heading, Function<PublishedResult, Object> content) {
        return find(row, heading).map(content).orElse("");
    }
}
