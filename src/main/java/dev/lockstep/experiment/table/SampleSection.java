package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How much of a random sample is proven optimal, by collective, and where the largest gaps are. */
record SampleSection(ExperimentResults results) implements ReportSection {
    private static final String CAPTION =
            "The share of the problems whose schedule meets a lower bound. A gap may lie in the schedule or in the bound.";
    private static final String ALL = "all";

    @Override
    public Table<?> table() {
        return new Table<>("sample", "Proven optimal", CAPTION, List.copyOf(groups().entrySet()))
                .column("collective", Map.Entry::getKey)
                .column("problems", group -> group.getValue().size())
                .column("proven optimal", group -> proven(group.getValue()))
                .column("share", group -> share(group.getValue()));
    }

    @Override
    public List<String> findings() {
        List<String> findings = new ArrayList<>();
        groups().forEach((name, rows) -> {
            if (name.equals(ALL) || name.equals(Names.of(Kind.ALLREDUCE))) {
                findings.add("Of " + Plural.count(rows.size(), name.equals(ALL) ? "random problem" : name) + ", "
                        + proven(rows) + " proven optimal: " + share(rows) + ".");
            }
        });
        List<String> gaps = results.solved().stream()
                .filter(row -> !row.optimal())
                .sorted(Comparator.comparingDouble(row -> (double) row.bound() / row.time()))
                .map(results::withGap)
                .toList();
        if (!gaps.isEmpty()) {
            findings.add("The gaps, largest first" + ReportText.bracketedList(gaps) + ".");
        }
        return findings;
    }

    /** None unless the experiment draws a sample. */
    private Map<String, List<CaseResult>> groups() {
        Map<String, List<CaseResult>> groups = new LinkedHashMap<>();
        if (results.header().metadata().sampled()) {
            groups.put(ALL, results.rows());
            groups.putAll(new TreeMap<>(SizeSeries.grouped(
                    results.rows(), row -> row.value(CaseKey.COLLECTIVE).split(":", 2)[0])));
        }
        return groups;
    }

    private static long proven(List<CaseResult> rows) {
        return rows.stream().filter(CaseResult::optimal).count();
    }

    /** Rounded down, so that no share reads as more than it is. */
    private static String share(List<CaseResult> rows) {
        return BigDecimal.valueOf(1_000 * proven(rows) / rows.size(), 1) + "%";
    }
}
