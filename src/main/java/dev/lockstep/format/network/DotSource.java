package dev.lockstep.format.network;

import dev.lockstep.input.InputException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * DOT text in the form that JGraphT reads as Graphviz does. JGraphT takes bare names only in Latin letters, so the others
 * are quoted. It also drops a node from a group such as that in {@code hub -- {a b}} if it has met the node before, so
 * such a member gets an alias that is new.
 */
final class DotSource {
    private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final String COMMENT = "/\\*(?s:.*?)\\*/|//.*|(?m:^#.*)";
    private static final String WORD = "[\\w.[^\\x00-\\x7F]]++";
    private static final String BRACES = "\\{(?:" + STRING + "|[^{}\"]++)*+}";
    private static final Pattern TOKEN = Pattern.compile(STRING + "|" + COMMENT + "|(" + WORD + ")");
    private static final Pattern GROUP = Pattern.compile(
            STRING + "|" + COMMENT + "|(-[->]\\s*(?i:subgraph[^{]*)?|(?=" + BRACES + "\\s*-[->]))(" + BRACES + ")");
    private static final Pattern DIGRAPH = Pattern.compile("(?i)(?:\\s|" + COMMENT + "|strict)*+digraph");

    private static final Pattern START = Pattern.compile(
            "(?i)(?:\\s|" + COMMENT + "|strict)*+(?:di)?graph\\b\\s*(?:" + STRING + "|" + WORD + ")?\\s*\\{(?!['}])");

    /** Text, comments and attributes, in which nothing is a name or an edge. */
    private static final Pattern INERT = Pattern.compile(
            STRING + "|" + COMMENT + "|\\[(?:" + STRING + "|[^\\]\"]++)*+]|=\\s*<(?:[^<>]++|<[^<>]*+>)*+>");

    private static final Pattern HYPHENATED =
            Pattern.compile("(?<![\\w.[^\\x00-\\x7F]])" + WORD + "(?:-" + WORD + ")+");
    private static final Pattern SECOND_GRAPH = Pattern.compile("(?i)}\\s*(?:strict\\s+)?(?:di)?graph\\b[^{};]*\\{");

    private final Path file;
    private final Map<String, Integer> firstMentions = new HashMap<>();
    private int aliases;

    private DotSource(Path file, String text) {
        this.file = file;
        TOKEN.matcher(text).results().forEach(token -> firstMentions.putIfAbsent(unquoted(token), token.start()));
    }

    static boolean recognises(String text) {
        return START.matcher(text).lookingAt();
    }

    static boolean isDirected(String text) {
        return DIGRAPH.matcher(text).lookingAt();
    }

    static String prepared(Path file, String text) {
        refuseMisreadSyntax(file, text);
        DotSource source = new DotSource(file, text);
        String grouped = GROUP.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(2) == null
                                ? found.group()
                                : found.group(1) + source.aliased(found.group(2), found.start())));
        return TOKEN.matcher(grouped)
                .replaceAll(token -> Matcher.quoteReplacement(
                        token.group(1) == null || token.group().matches("[\\w.]+")
                                ? token.group()
                                : '"' + token.group() + '"'));
    }

    /** JGraphT would read each of these as another graph than the one meant, and say nothing. */
    private static void refuseMisreadSyntax(Path file, String text) {
        String bare = INERT.matcher(text)
                .replaceAll(inert -> (inert.group().startsWith("[") ? ";" : " ")
                        + inert.group().replaceAll("[^\\n]+", ""));
        refuse(file, bare, HYPHENATED, "DOT splits a name at a hyphen: put the name in double quotation marks");
        if (isDirected(text)) {
            refuse(
                    file,
                    bare,
                    Pattern.compile("--"),
                    "a digraph has no -- edges: write ->, with [dir=both] for a link");
        } else {
            refuse(file, bare, Pattern.compile("->"), "a graph has no -> edges: write --, or begin with digraph");
        }
        refuse(file, bare, SECOND_GRAPH, "a second graph begins: keep one graph in a file");
    }

    private static void refuse(Path file, String bare, Pattern syntax, String message) {
        Matcher found = syntax.matcher(bare);
        if (found.find()) {
            throw new InputException(
                    file + ":" + bare.substring(0, found.end()).lines().count() + ": " + message);
        }
    }

    private String aliased(String group, int position) {
        if (!TOKEN.matcher(group).replaceAll("").matches("[{}\\s,;]*")) {
            throw new InputException(file + ": an edge ends at the subgraph " + group.replaceAll("\\s+", " ")
                    + ", which is more than a list of nodes: list only their names there");
        }
        return TOKEN.matcher(group)
                .replaceAll(token -> Matcher.quoteReplacement(alias(token, position)))
                .replaceAll("(" + STRING + ")|,", "$1 ");
    }

    private String alias(MatchResult token, int position) {
        if (token.group(1) == null && !token.group().startsWith("\"")) {
            return " ";
        }
        String name = unquoted(token);
        boolean isNew = firstMentions.getOrDefault(name, position) >= position;
        return '"' + (isNew ? name : name + ImportedGraph.ALIAS + aliases++) + '"';
    }

    private static String unquoted(MatchResult token) {
        return StringUtils.unwrap(token.group(), '"');
    }
}
