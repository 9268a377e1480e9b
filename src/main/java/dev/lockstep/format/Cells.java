package dev.lockstep.format;

import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** How typed lines fall into cells: their separator, their comments, and words that may stand in quotation marks. */
public final class Cells {
    /** Stands for any run of white space as the separator. */
    static final char BLANK = ' ';

    private static final int LINES_SAMPLED = 200;
    private static final String SPACES = " \t\u00A0\u202F\u3000\u200B\uFEFF";
    private static final Pattern WORD = Pattern.compile("\"((?:[^\"]++|\"\")*+)\"|[^" + SPACES + "]+");
    private static final Pattern PLAIN_WORD = Pattern.compile("[^\"#,;\\s" + SPACES + "]+");

    private Cells() {}

    /** The separator that splits most lines. In a spreadsheet's file, blanks separate only if nothing else does. */
    static char separator(String text, boolean spreadsheet) {
        List<String> lines = text.lines()
                .map(line -> trimmed(withoutComment(line).replaceAll("\"[^\"]*\"", "x")))
                .filter(line -> !line.isEmpty())
                .limit(LINES_SAMPLED)
                .toList();
        char mark = Stream.of('\t', ';', ',')
                .max(Comparator.comparingLong(candidate -> linesWith(candidate, lines)))
                .orElseThrow();
        long marked = linesWith(mark, lines);
        long spaced = spreadsheet
                ? 0
                : lines.stream()
                        .filter(line -> words(line).size() > 1 && !line.matches(".*([,;]\\s|\\s[,;]).*"))
                        .count();
        return marked > spaced || (marked > 0 && marked == spaced && mark == '\t') ? mark : BLANK;
    }

    /** A line up to its first {@code #} outside quotation marks. */
    public static String withoutComment(String line) {
        return upToHash(line, false);
    }

    /** Delimited text without its comments. There a {@code #} inside a word is part of it, as in {@code gpu#1}. */
    static String withoutComments(String text) {
        return text.indexOf('#') < 0
                ? text
                : text.lines()
                        .map(line -> line.startsWith("\"# ") ? "" : upToHash(line, true))
                        .collect(Collectors.joining("\n"));
    }

    public static List<String> words(String line) {
        return WORD.matcher(line).results().map(Cells::unquoted).toList();
    }

    /** A name in the form that {@link #words} reads as one word. */
    public static String word(String name) {
        return PLAIN_WORD.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    public static boolean isInteger(String name) {
        return name.matches("-?[0-9]+");
    }

    public static String trimmed(String cell) {
        return StringUtils.strip(cell, SPACES);
    }

    private static String upToHash(String line, boolean onlyAfterBlank) {
        boolean quoted = false;
        for (int i = 0; i < line.length(); i++) {
            quoted ^= line.charAt(i) == '"';
            if (line.charAt(i) == '#' && !quoted && (!onlyAfterBlank || opensComment(line, i))) {
                return line.substring(0, i);
            }
        }
        return line;
    }

    private static boolean opensComment(String line, int hash) {
        return line.substring(0, hash).isBlank()
                || line.startsWith(" # ", hash - 1)
                || line.startsWith("\t# ", hash - 1);
    }

    private static String unquoted(MatchResult word) {
        return word.group(1) == null ? word.group() : word.group(1).replace("\"\"", "\"");
    }

    private static long linesWith(char mark, List<String> lines) {
        return lines.stream().filter(line -> line.indexOf(mark) >= 0).count();
    }
}
