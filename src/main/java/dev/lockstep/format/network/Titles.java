package dev.lockstep.format.network;

import dev.lockstep.format.Cells;
import dev.lockstep.format.Csv.Row;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells titles and headers in any language from the first rows of a list of links. A title shares no name with the links
 * below it, and either is not shaped like a link or stands in words above links that are all numbers.
 */
final class Titles {
    private static final int MOST = 20;

    private Titles() {}

    /** The rows below the titles. The user is told of each row that is skipped. */
    static List<Row> skip(Path file, List<Row> rows, Predicate<Row> linkShaped, Consumer<String> notes) {
        int first = 0;
        while (first < Math.min(MOST, rows.size() - 1) && isTitle(rows, first, linkShaped)) {
            Row title = rows.get(first++);
            notes.accept(file + ":" + title.line() + ": skipped '" + String.join(" ", title.cells()) + "' as a title");
        }
        return rows.subList(first, rows.size());
    }

    private static boolean isTitle(List<Row> rows, int index, Predicate<Row> linkShaped) {
        Row row = rows.get(index);
        List<String> below = rows.stream()
                .skip(index + 1L)
                .filter(linkShaped)
                .flatMap(Titles::ends)
                .toList();
        if (below.isEmpty() || ends(row).anyMatch(below::contains) || ends(row).allMatch(Cells::isInteger)) {
            return false;
        }
        return !linkShaped.test(row) || isAboveNumbers(rows, index);
    }

    /** Whether the rows of numbers begin within a few rows of this one, and run to the end. */
    private static boolean isAboveNumbers(List<Row> rows, int index) {
        int start = rows.size();
        while (start > index + 1 && ends(rows.get(start - 1)).allMatch(Cells::isInteger)) {
            start--;
        }
        return start < rows.size() && start <= index + 3;
    }

    private static Stream<String> ends(Row row) {
        return row.cells().stream().limit(2);
    }
}
