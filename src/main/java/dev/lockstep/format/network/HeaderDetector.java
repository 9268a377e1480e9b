package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.input.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells titles and headers in any language from the first rows of a list of links. A title is words that name no node of
 * the links below it. If it has the shape of a link, they must also look unlike those nodes' names.
 */
final class HeaderDetector {
    static final int MAX_TITLE_ROWS = 20;

    private final Set<String> names;
    private boolean linksShareANode;

    private HeaderDetector(List<LinkRow> below, Set<String> declared) {
        names = new HashSet<>(declared.stream().map(Names::fold).toList());
        below.stream()
                .filter(HeaderDetector::hasShapeOfLink)
                .flatMap(HeaderDetector::ends)
                .forEach(name -> linksShareANode |= !names.add(name));
    }

    /**
     * The rows below the titles. The user is told of each row that is skipped, and of a first link that may be none.
     *
     * @param linkLines the lines that are known to be meant as links
     */
    static List<LinkRow> skip(NetworkFile file, List<LinkRow> rows, Set<String> declared, Set<Integer> linkLines) {
        int first = 0;
        while (first < Math.min(MAX_TITLE_ROWS, rows.size() - 1)
                && !linkLines.contains(rows.get(first).row().line())
                && new HeaderDetector(rows.subList(first + 1, rows.size()), declared).isTitle(rows.get(first))) {
            LinkRow title = rows.get(first++);
            file.notes()
                    .accept(title.row().skipped(file.path())
                            + (hasShapeOfLink(title)
                                    ? "; if it is a link, list its nodes in a row that starts with terminals:"
                                    : ""));
        }
        if (first < rows.size() - 1 && !linkLines.contains(rows.get(first).row().line())) {
            LinkRow link = rows.get(first);
            List<LinkRow> below = rows.subList(first + 1, rows.size());
            if (new HeaderDetector(below, declared).isDoubtful(link, below.size())) {
                file.notes()
                        .accept(file + ":" + link.row().line() + ": read '" + link.row()
                                + "' as a link; if it is a header, or counts the nodes and links, start it with #");
            }
        }
        return rows.subList(first, rows.size());
    }

    private boolean isTitle(LinkRow row) {
        List<String> words = ends(row)
                .filter(end -> end.codePoints().anyMatch(Character::isLetter))
                .toList();
        if (names.isEmpty() || words.stream().anyMatch(names::contains)) {
            return false;
        }
        if (!hasShapeOfLink(row)) {
            return !words.isEmpty() || row.row().toString().matches("[-=_*\\s]+");
        }
        return !words.isEmpty()
                && ends(row).noneMatch(names::contains)
                && (linksShareANode || names.stream().allMatch(CellSplitter::isInteger))
                && (words.equals(List.of("u", "v")) || words.stream().noneMatch(this::looksLikeName));
    }

    /** Whether a row gives the numbers of nodes and links below it, or is two words that nothing below is linked to. */
    private boolean isDoubtful(LinkRow link, int links) {
        CsvRow row = link.row();
        boolean counts = row.cells().equals(List.of(Integer.toString(names.size()), Integer.toString(links)));
        boolean apart = row.cells().size() == 2
                && ends(link).noneMatch(end -> names.contains(end) || (end.matches(".*[0-9].*") && looksLikeName(end)));
        return counts || apart;
    }

    private boolean looksLikeName(String word) {
        return names.stream().map(CellSplitter::shape).anyMatch(CellSplitter.shape(word)::equals);
    }

    private static boolean hasShapeOfLink(LinkRow link) {
        List<String> cells = link.row().cells();
        return link.isLink()
                ? Csv.plainDigits(link.attributes().capacity()).matches("[0-9.,]*")
                : cells.size() > 2
                        && cells.stream()
                                .skip(2)
                                .allMatch(cell -> FigureParser.isBare(cell) || LinkAttributes.isDirection(cell));
    }

    private static Stream<String> ends(LinkRow link) {
        return link.ends()
                .filter(end -> !end.isEmpty())
                .map(Csv::plainDigits)
                .map(Names::fold)
                .flatMap(end -> NameRange.expand(end).stream());
    }
}
