package dev.lockstep.cli;

import dev.lockstep.experiment.ResultsAudit;
import dev.lockstep.experiment.ResultsDirectory;
import dev.lockstep.experiment.table.ExperimentReport;
import dev.lockstep.experiment.table.ExperimentResults;
import dev.lockstep.input.Plural;
import java.util.ArrayList;
import java.util.List;

/** What {@code reproduce} prints. */
final class ReproduceSummary {
    /** The JSON of results that were written. */
    record ResultsJson(String folder, List<ExperimentEntry> experiments) {}

    /** One experiment in it. */
    record ExperimentEntry(String name, int rows, long optimal, long failedRuns, List<String> findings) {
        static ExperimentEntry of(ExperimentResults results) {
            long failed = results.rows().stream()
                    .mapToLong(row -> row.failures().size())
                    .sum();
            return new ExperimentEntry(
                    results.name(),
                    results.rows().size(),
                    results.optimal(),
                    failed,
                    new ExperimentReport(results).findings());
        }
    }

    private ReproduceSummary() {}

    static void print(Output output, ResultsDirectory directory, List<ExperimentResults> all) {
        List<ExperimentEntry> entries = all.stream().map(ExperimentEntry::of).toList();
        List<String> lines = new ArrayList<>();
        for (ExperimentEntry entry : entries) {
            lines.add(entry.name());
            entry.findings().forEach(finding -> lines.add("  " + finding));
        }
        lines.add("The tables start at " + directory.index());
        output.print(() -> new ResultsJson(directory.folder().toString(), entries), () -> lines);
    }

    static void print(Output output, ResultsDirectory directory, ResultsAudit.AuditSummary found) {
        List<String> lines = new ArrayList<>(found.faults());
        lines.add(
                found.valid()
                        ? directory.folder() + " is sound: " + Plural.count(found.schedules(), "schedule")
                                + " validated, and every table agrees with them"
                        : directory.folder() + " has "
                                + Plural.count(found.faults().size(), "fault"));
        if (found.notKept() > 0) {
            lines.add("not rechecked: the length of " + Plural.count(found.notKept(), "row")
                    + " too large to keep a schedule");
        }
        if (found.claimedBounds() > 0) {
            lines.add("not rechecked: the bound of " + Plural.count(found.claimedBounds(), "row")
                    + ", which only a search can prove");
        }
        output.print(() -> found, () -> lines);
    }
}
