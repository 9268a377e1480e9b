package dev.lockstep.experiment.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps text from being read as Markdown, HTML or LaTeX. */
final class Markup {
    private static final Pattern LATEX = Pattern.compile("[\\\\{}$&#%_^~<>|\\[\\]*]");

    private Markup() {}

    static String markdown(String text) {
        return oneLine(text).replaceAll("[\\\\`*_\\[\\]<>|&~$#]", "\\\\$0");
    }

    static String link(String text, String file) {
        return "[" + markdown(text) + "]("
                + URLEncoder.encode(file, UTF_8).replace("%2F", "/").replace("+", "%20") + ")";
    }

    static String list(List<String> items) {
        return items.stream().map(item -> "- " + markdown(item)).collect(Collectors.joining("\n"));
    }

    /** An indented block, in which nothing needs escaping. */
    static String code(String line) {
        return "    " + oneLine(line);
    }

    static String latex(String text) {
        return LATEX.matcher(oneLine(text))
                .replaceAll(found -> Matcher.quoteReplacement(
                        switch (found.group()) {
                            case "\\" -> "\\textbackslash{}";
                            case "^" -> "\\textasciicircum{}";
                            case "~" -> "\\textasciitilde{}";
                            case "<" -> "\\textless{}";
                            case ">" -> "\\textgreater{}";
                            case "|" -> "\\textbar{}";
                            case "[", "]", "*" -> "{" + found.group() + "}";
                            default -> "\\" + found.group();
                        }));
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }
}
