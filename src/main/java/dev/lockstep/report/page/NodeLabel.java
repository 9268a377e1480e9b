package dev.lockstep.report.page;

import static dev.lockstep.report.page.layout.Layout.RADIUS;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A short name, broken into lines so that it fits inside its node, where it covers no arrow. */
record NodeLabel(List<String> lines) {
    /** As a share of the font's size. */
    static final double LETTER_WIDTH = 0.58;

    private static final int MAX_LINE_WIDTH = 7;

    private static final Pattern PART = Pattern.compile("[^-_ ./:]{1,6}(?:[-_ ./:]|.$)?|[-_ ./:]");

    static NodeLabel of(String name) {
        List<String> lines = new ArrayList<>(List.of(""));
        PART.matcher(name).results().map(MatchResult::group).forEach(part -> {
            String last = lines.get(lines.size() - 1);
            if (last.isEmpty() || width(last + part) <= MAX_LINE_WIDTH) {
                lines.set(lines.size() - 1, last + part);
            } else {
                lines.add(part);
            }
        });
        return new NodeLabel(lines);
    }

    /** The size at which the corners of the text touch the node's rim. */
    double maxFontSize() {
        int width = lines.stream().mapToInt(NodeLabel::width).max().orElseThrow();
        return Math.min(RADIUS, 1.9 * RADIUS / Math.hypot(LETTER_WIDTH * width, lines.size()));
    }

    /** Centred on the origin. */
    String toSvg(double fontSize) {
        return IntStream.range(0, lines.size())
                .mapToObj(line -> Svg.line(
                        "<text y=\"%s\" font-size=\"%s\">%s</text>",
                        (0.35 + line - (lines.size() - 1) / 2.0) * fontSize, fontSize, Svg.text(lines.get(line))))
                .collect(joining());
    }

    /** In Latin letters. Characters from the East Asian blocks on take two. */
    static int width(String text) {
        return text.codePoints().map(letter -> letter < 0x2e80 ? 1 : 2).sum();
    }
}
