package dev.lockstep.report.page;

import static java.util.stream.Collectors.joining;

import dev.lockstep.report.page.layout.Point;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/** Numbers, points and text as SVG writes them. */
final class Svg {
    private Svg() {}

    static double rounded(double value) {
        return Math.round(10 * value) / 10.0;
    }

    static String number(double value) {
        double rounded = rounded(value);
        return rounded == Math.rint(rounded) ? Long.toString((long) rounded) : Double.toString(rounded);
    }

    static String point(Point point) {
        return number(point.x()) + " " + number(point.y());
    }

    static String polyline(List<Point> points) {
        return points.stream().map(Svg::point).collect(joining("L"));
    }

    static String text(String text) {
        return StringEscapeUtils.escapeXml10(text);
    }

    /** Fills each {@code %s} of a line of markup. Doubles are rounded, and nothing is escaped. */
    static String line(String markup, Object... values) {
        Object[] written = values.clone();
        for (int i = 0; i < written.length; i++) {
            written[i] = values[i] instanceof Double value ? number(value) : values[i];
        }
        return String.format(Locale.ROOT, markup, written) + "\n";
    }
}
