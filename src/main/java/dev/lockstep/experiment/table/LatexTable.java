package dev.lockstep.experiment.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.WordUtils;

/**
 * A table as floats for a paper in one column or two. Long cells and headings are wrapped, a table that is still too wide
 * is scaled down, and one that is too long for a page continues in further floats.
 */
final class LatexTable {
    /** The characters of {@code \footnotesize} that fit across a column and a page of the IEEE's and the ACM's layouts. */
    private static final int COLUMN_WIDTH = 58;

    private static final int PAGE_WIDTH = 144;
    private static final int COLUMN_GAP = 2;
    private static final int NARROWEST_TEXT = 24;
    private static final int LINES_PER_FLOAT = 56;

    /** LaTeX can hold back only so many floats. */
    private static final int FLOATS_PER_FLUSH = 12;

    private static final String FLOAT = """
            \\begin{%1$s}[tp]
            \\caption{%2$s}
            \\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}
            \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%%
            \\begin{tabular}{@{}%3$s@{}}
            \\toprule
            %4$s\\midrule
            %5$s\\bottomrule
            \\end{tabular}}
            %6$s\\end{%1$s}
            """;

    private final List<String> headings;
    private final List<Boolean> numeric;
    private final List<List<String>> rows;
    private final int[] widths;

    /** All text is plain. A numeric column is set to the right, and never wrapped. */
    LatexTable(List<String> headings, List<Boolean> numeric, List<List<String>> rows) {
        this.headings = headings;
        this.numeric = numeric;
        this.rows = rows;
        widths = IntStream.range(0, headings.size())
                .map(column -> Math.max(
                        shortestHeading(column),
                        rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElse(0)))
                .toArray();
        while (width() > PAGE_WIDTH) {
            int widest = IntStream.range(0, widths.length)
                    .filter(column ->
                            !numeric.get(column) && widths[column] > Math.max(NARROWEST_TEXT, shortestHeading(column)))
                    .reduce((one, other) -> widths[other] > widths[one] ? other : one)
                    .orElse(-1);
            if (widest < 0) {
                break;
            }
            widths[widest]--;
        }
    }

    /** The notes stand beneath the last float. */
    String floats(String caption, String notes) {
        List<List<List<String>>> parts = parts();
        StringBuilder text = new StringBuilder("% Needs the packages booktabs and graphicx.\n");
        for (int part = 0; part < parts.size(); part++) {
            text.append(part > 0 && part % FLOATS_PER_FLUSH == 0 ? "\\clearpage\n" : "");
            text.append(FLOAT.formatted(
                    width() <= COLUMN_WIDTH ? "table" : "table*",
                    Markup.latex(caption + (part == 0 ? "" : " (continued)")),
                    numeric.stream().map(right -> right ? "r" : "l").collect(Collectors.joining()),
                    line(headings, 'b'),
                    parts.get(part).stream().map(row -> line(row, 't')).collect(Collectors.joining()),
                    part < parts.size() - 1 ? "" : "\\par\\smallskip\\raggedright " + Markup.latex(notes) + "\\par\n"));
        }
        return text.toString();
    }

    /** The rows of each float, which are about equally long. */
    private List<List<List<String>>> parts() {
        int total = rows.stream().mapToInt(this::height).sum();
        int count = Math.max(1, (total + LINES_PER_FLOAT - 1) / LINES_PER_FLOAT);
        Map<Long, List<List<String>>> parts = new TreeMap<>();
        long above = 0;
        for (List<String> row : rows) {
            parts.computeIfAbsent(above * count / total, part -> new ArrayList<>())
                    .add(row);
            above += height(row);
        }
        return List.copyOf(parts.values());
    }

    /** Cells of several lines are aligned at their top or their bottom. */
    private String line(List<String> cells, char alignment) {
        return IntStream.range(0, cells.size())
                .mapToObj(column -> {
                    List<String> lines = wrapped(cells, column);
                    String text = lines.stream().map(Markup::latex).collect(Collectors.joining("\\\\"));
                    return lines.size() <= 1
                            ? text
                            : "\\begin{tabular}[" + alignment + "]{@{}" + (numeric.get(column) ? 'r' : 'l') + "@{}}"
                                    + text + "\\end{tabular}";
                })
                .collect(Collectors.joining(" & ", "", " \\\\\n"));
    }

    private int height(List<String> row) {
        return IntStream.range(0, row.size())
                .map(column -> wrapped(row, column).size())
                .reduce(1, Math::max);
    }

    private List<String> wrapped(List<String> cells, int column) {
        return WordUtils.wrap(cells.get(column), widths[column], "\n", true)
                .lines()
                .toList();
    }

    /** Its width in two lines, broken between words. */
    private int shortestHeading(int column) {
        String heading = headings.get(column);
        return IntStream.range(0, heading.length())
                .filter(place -> heading.charAt(place) == ' ')
                .map(place -> Math.max(place, heading.length() - place - 1))
                .reduce(heading.length(), Math::min);
    }

    private int width() {
        return Arrays.stream(widths).sum() + COLUMN_GAP * (widths.length - 1);
    }
}
