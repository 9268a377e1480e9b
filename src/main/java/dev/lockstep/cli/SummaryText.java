package dev.lockstep.cli;

import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.CollectiveBandwidth;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Placements;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.TimeFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The phrases and tables of the summaries. */
final class SummaryText {
    private SummaryText() {}

    /** So many steps or, under TDM, slots. */
    static String length(Model model, int steps) {
        return TimeFormat.text(model, steps);
    }

    /** A length and its bound under their JSON keys. Both are null where there is no schedule. */
    static Map<String, @Nullable Object> lengthJson(Model model, @Nullable Long time, @Nullable Long bound) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        if (model.isTimed()) {
            json.put("unit", TimeFormat.unit(model));
        }
        json.put(model.isTimed() ? "time" : "steps", time == null ? null : TimeFormat.value(model, time));
        json.put(model.isTimed() ? "timeBound" : "lowerBound", bound == null ? null : TimeFormat.value(model, bound));
        json.put("optimal", time != null && time.equals(bound));
        if (model.isTimed()) {
            json.put(
                    "gap",
                    time == null || bound == null || (bound == 0 && time > 0)
                            ? null
                            : (double) (time - bound) / Math.max(1, bound));
        }
        return json;
    }

    /** What a placed schedule adds: the terminal of each rank, and the bound for that placement alone. */
    static Map<String, @Nullable Object> placementJson(Problem problem, long time, @Nullable Long ownBound) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        if (problem.collective().isPlaced()) {
            json.put("placement", Placements.names(problem));
            json.put("placementBound", ownBound == null ? null : TimeFormat.value(problem.model(), ownBound));
            json.put("optimalForPlacement", ownBound != null && ownBound == time);
        }
        return json;
    }

    /** A bound that holds for every placement, as a sentence without its full stop. */
    static String everyPlacement(Model model, Bound bound) {
        return "no placement takes less than " + TimeFormat.text(model, bound.time()) + ": " + bound.reason();
    }

    /** How far a length lies above its bound: so many steps, or a share of a time. */
    static String gap(Model model, long time, long bound) {
        if (!model.isTimed()) {
            return Long.toString(time - bound);
        }
        return bound == 0 ? TimeFormat.text(model, time) : TimeFormat.gap(time, bound);
    }

    static String title(Problem problem) {
        return title(problem, problem.collective().bytes());
    }

    /** With another size in bytes, or with none if that is 0. */
    static String title(Problem problem, long bytes) {
        int root = problem.collective().root();

        return problem.collective()
                + (bytes == 0
                        ? ""
                        : " of " + Quantities.formatBytes(bytes)
                                + (problem.collective().label().contains("+") ? " in all" : ""))
                + (root < 0 ? "" : " with root " + problem.network().name(root)) + " on " + problem.network() + " ("
                + problem.model() + ")";
    }

    /** What a schedule in cycles may do when its starts slip. */
    static String deadlockRisk(boolean free) {
        return free ? "is free of deadlock under any timing" : "may deadlock: its channel dependency graph has a cycle";
    }

    static String speed(CollectiveBandwidth bandwidth) {
        return "algbw " + Quantities.formatBandwidth(1e9 * bandwidth.algbw()) + ", busbw "
                + Quantities.formatBandwidth(1e9 * bandwidth.busbw());
    }

    /** How to get more memory than this JVM has. */
    static String heapAdvice() {
        return "allow a larger heap, as in JAVA_OPTS=-Xmx"
                + ((Runtime.getRuntime().maxMemory() >> 29) + 2) + "g";
    }

    /** Lines up rows of equal length. The alignment has an {@code l} or {@code r} for each column. */
    static List<String> table(String alignment, List<List<String>> rows) {
        int[] widths = IntStream.range(0, alignment.length())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            lines.add(IntStream.range(0, widths.length)
                    .mapToObj(column -> alignment.charAt(column) == 'l'
                            ? StringUtils.rightPad(row.get(column), widths[column])
                            : StringUtils.leftPad(row.get(column), widths[column]))
                    .collect(Collectors.joining("  "))
                    .stripTrailing());
        }
        return lines;
    }

    /** Adds a table under a heading, unless it has no rows. */
    static void section(List<String> lines, String heading, String alignment, List<List<String>> rows) {
        if (!rows.isEmpty()) {
            lines.addAll(List.of("", heading));
            table(alignment, rows).forEach(row -> lines.add("  " + row));
        }
    }
}
