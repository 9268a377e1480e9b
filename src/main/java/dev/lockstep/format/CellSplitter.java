package dev.lockstep.format;

import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Splits typed lines into cells: finds their separator, removes comments, and keeps quoted words whole. */
public final class CellSplitter {
    /** Stands for any run of white space as the separator. */
    static final char BLANK = ' ';

    private static final int LINES_SAMPLED = 200;
    private static final String SPACES = " \t\u00A0\u202F\u3000\u200B\uFEFF";
    private static final Pattern WORD = Pattern.compile("\"((?:[^\"]++|\"\")*+)\"|[^" + SPACES + "]+");
    private static final Pattern PLAIN_WORD = Pattern.compile("[^\"#%,;\\s" + SPACES + "]+");
    private static final Pattern INTEGER = Pattern.compile("-?[0-9]+");
    private static final Pattern ERROR = Pattern.compile("#(N/A\\b|(DIV/0|REF|VALUE|NUM|NULL|SPILL)!|NAME\\?)");

    private CellSplitter() {}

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

    /** Delimited text without its comments. In a spreadsheet's file a {@code #} may be part of a word, as in {@code gpu#1}. */
    static String withoutComments(String text, boolean spreadsheet) {
        return text.indexOf('#') < 0
                ? text
                : text.lines().map(line -> withoutRowComment(line, spreadsheet)).collect(Collectors.joining("\n"));
    }

    /**
     * The cells of a line in a file whose separator is the blank. A stray comma or semicolon separates too, and
     * {@code %} starts a line of comment, as in the edge lists of graph collections.
     */
    static List<String> ofTypedLine(String line) {
        if (line.startsWith("%")) {
            return List.of();
        }
        String content = StringUtils.stripEnd(startsWithError(line) ? line : withoutComment(line), SPACES + ",;");
        List<String> words = words(content);
        return words.size() == 1 && content.indexOf('"') < 0 ? List.of(content.split("[,;]", -1)) : words;
    }

    /** Whether text starts with what a spreadsheet shows for a failed formula, such as {@code #REF!}. */
    static boolean startsWithError(String text) {
        return text.startsWith("#") && ERROR.matcher(text).lookingAt();
    }

    public static List<String> words(String line) {
        return WORD.matcher(line).results().map(CellSplitter::unquoted).toList();
    }

    /** A name in the form that {@link #words} reads as one word. */
    public static String word(String name) {
        return PLAIN_WORD.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    public static boolean isInteger(String name) {
        return INTEGER.matcher(name).matches();
    }

    /** The same for names that are formed alike: for gpu0 and GPU12, and for a and b. */
    public static String shape(String name) {
        return Names.fold(name).replaceAll("[0-9]+", "0").replaceFirst("^\\p{L}$", "a");
    }

    /** The node's name that a cell stands for: {@code 2.0} is 2, unless a node is called just that. */
    public static String nodeName(Network network, String cell) {
        return network.find(cell) >= 0 ? cell : Csv.plainDigits(cell);
    }

    public static String trimmed(String cell) {
        return StringUtils.strip(cell, SPACES);
    }

    /** A spreadsheet quotes a comment that holds its separator, and {@code #} alone heads a column of row numbers. */
    private static String withoutRowComment(String line, boolean spreadsheet) {
        if (startsWithError(line) || line.matches("#[,;].*\\p{L}.*")) {
            return line;
        }
        return line.startsWith("\"# ") ? "" : upToHash(line, spreadsheet);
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
