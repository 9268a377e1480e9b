package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.workflow.trace.IterationTraffic;
import dev.lockstep.workflow.trace.TraceAnalysis;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code trace} prints. */
record TraceSummary(Path file, TraceAnalysis analysis) {
    record IterationJson(int number, double start, double end, long messages, long bytes, int pairs) {}

    Map<String, @Nullable Object> json() {
        TraceAnalysis.Periodicity found = analysis.periodicity();
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("ranks", analysis.ranks());
        json.put("period", found == null ? null : found.period());
        json.put("iterations", found == null ? 0 : found.iterations());
        json.put("duration", analysis.duration());
        json.put("messages", analysis.messages());
        json.put("collectiveCalls", analysis.collectiveCalls());
        json.put("region", found == null ? null : found.region());
        json.put(
                "typical",
                found == null
                        ? null
                        : new IterationJson(
                                found.typicalNumber(),
                                found.typical().start(),
                                found.typical().end(),
                                found.traffic().messages(),
                                found.traffic().bytes(),
                                found.traffic().pairs()));
        return json;
    }

    List<String> lines() {
        String title = file + ": " + Plural.count(analysis.ranks(), "rank") + " and "
                + Plural.count(analysis.messages(), "message") + " in "
                + TraceAnalysis.formatSeconds(analysis.duration());
        TraceAnalysis.Periodicity found = analysis.periodicity();
        if (found == null) {
            return List.of(
                    title,
                    analysis.messages() == 0
                            ? "The trace has no period, since it has no communication records."
                            : "The trace has no period: its messages form no pattern that comes three times or more at even intervals.");
        }
        IterationTraffic traffic = found.traffic();
        return List.of(
                title,
                "The period is " + TraceAnalysis.formatSeconds(found.period()) + ": "
                        + Plural.count(found.iterations(), "iteration") + " " + text(found.region()) + ".",
                "Iteration " + found.typicalNumber() + ", " + text(found.typical()) + ", is typical: "
                        + Plural.count(traffic.messages(), "message") + " with " + Plural.count(traffic.bytes(), "byte")
                        + " between " + Plural.count(traffic.pairs(), "pair") + " of ranks.");
    }

    /** With as many decimals as tell its ends apart to about a hundredth of its length. */
    private static String text(TraceAnalysis.Interval interval) {
        int decimals = (int) Math.max(1, Math.min(9, Math.ceil(2 - Math.log10(interval.end() - interval.start()))));
        return String.format(
                Locale.ROOT, "from %." + decimals + "f to %." + decimals + "f s", interval.start(), interval.end());
    }
}
