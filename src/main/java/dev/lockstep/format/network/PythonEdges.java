package dev.lockstep.format.network;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The notation in which Python and NetworkX write edges: a line that is a tuple, nodes that are tuples, and a dictionary
 * of attributes at the end of a line.
 *
 * @param text the same lines as plain rows
 * @param attributes the dictionaries, by line
 */
record PythonEdges(String text, Map<Integer, Map<String, String>> attributes) {
    private static final String STRING = "'[^']*+'|\"[^\"]*+\"";
    private static final String NODE = "\\((?:[^(),\"]++, )++[^(),\"]++\\)";
    private static final Pattern DICTIONARY = Pattern.compile("[ \\t,;](\\{(?:['\"].*)?})(\\)?),?\\h*$");
    private static final Pattern ENTRY = Pattern.compile("(" + STRING + "): (" + STRING + "|[^,}]*)");
    private static final Pattern EDGE = Pattern.compile("\\h*\\(((?:[^()]++|" + NODE + ")*+)\\),?\\h*");
    private static final Pattern TUPLE_NODE =
            Pattern.compile("\"[^\"]*+\"|(?<![^\\s\\h,;])(" + NODE + ")(?![^\\s\\h,;])");

    static PythonEdges of(String text) {
        StringBuilder rows = new StringBuilder();
        Map<Integer, Map<String, String>> attributes = new HashMap<>();
        int number = 0;
        for (String line : (Iterable<String>) text.lines()::iterator) {
            number++;
            String row = line;
            Matcher dictionary = DICTIONARY.matcher(line);
            if (line.indexOf('{') >= 0 && dictionary.find()) {
                attributes.put(number, entries(dictionary.group(1)));
                row = StringUtils.stripEnd(line.substring(0, dictionary.start()), ", ") + dictionary.group(2);
            }
            rows.append(row.indexOf('(') < 0 ? row : withoutTuples(row)).append('\n');
        }
        return new PythonEdges(rows.toString(), attributes);
    }

    private static Map<String, String> entries(String dictionary) {
        Map<String, String> entries = new LinkedHashMap<>();
        ENTRY.matcher(dictionary)
                .results()
                .forEach(entry -> entries.put(unquoted(entry.group(1)), unquoted(entry.group(2))));
        return entries;
    }

    /** The text with quotation marks round each node that is a tuple. */
    static String quoteTuples(String text) {
        return TUPLE_NODE.matcher(text).replaceAll(found -> found.group(1) == null ? "$0" : "\"$1\"");
    }

    private static String withoutTuples(String row) {
        Matcher edge = EDGE.matcher(row);
        return quoteTuples(edge.matches() && row.contains(",") ? edge.group(1) : row);
    }

    private static String unquoted(String value) {
        return value.matches(STRING) ? value.substring(1, value.length() - 1) : value;
    }
}
