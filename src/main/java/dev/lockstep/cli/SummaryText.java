package dev.lockstep.cli;

import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.TimeFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The phrases and tables of the summaries. */
final class SummaryText {
    private SummaryText() {}

    /** So many steps or, under TDM, slots. */
    static String length(Model model, int steps) {
        return TimeFormat.text(model, steps);
    }

    static String title(Problem problem) {
        int root = problem.collective().root();
        long bytes = problem.collective().bytes();
        return problem.collective() + (bytes == 0 ? "" : " of " + Quantities.formatBytes(bytes))
                + (root < 0 ? "" : " with root " + problem.network().name(root)) + " on " + problem.network() + " ("
                + problem.model() + ")";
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
}
