package dev.lockstep.format.network;

import static dev.lockstep.network.ChannelFigures.UNSTATED;

import dev.lockstep.format.Csv;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.schedule.RouterConfig;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the bandwidths and latencies of one file. A figure with a known unit must be in range. Any other is refused if
 * it is needed, and otherwise ignored with a note.
 */
final class FigureParser {
    private static final Pattern FIGURE = Pattern.compile("([+-]?[.,]?[0-9][0-9.,]*(?:[eE][+-]?[0-9]+)?)\\h*(.*)");
    private static final Pattern CYCLES = Pattern.compile("(?i)cycles?");

    private static final Pattern GROUPING_POINT = Pattern.compile("[1-9][0-9]{0,2}\\.[0-9]{3}(?![0-9])");

    private final FigureUse use;

    /** The note on the first bandwidth and the first latency that were ignored. */
    private final Map<String, String> ignored = new LinkedHashMap<>();

    private boolean hasDecimalComma;

    /** The last figure whose point may group thousands, or an empty text. */
    private String grouped = "";

    FigureParser(FigureUse use) {
        this.use = use;
    }

    static boolean isBare(String typed) {
        Matcher figure = FIGURE.matcher(typed);
        return figure.matches() && figure.group(2).isEmpty();
    }

    static boolean isBandwidth(String typed) {
        return Quantities.isBandwidthUnit(unit(typed));
    }

    static boolean isLatency(String typed) {
        return Quantities.isTimeUnit(unit(typed)) || CYCLES.matcher(unit(typed)).matches();
    }

    static boolean hasUnit(String typed) {
        return isBandwidth(typed) || isLatency(typed);
    }

    static boolean isUnit(String word) {
        return !word.isEmpty() && Character.isLetter(word.charAt(0)) && hasUnit("1 " + word);
    }

    static ChannelFigures bandwidth(String what, String typed) {
        return new ChannelFigures(Quantities.bandwidth(what, Csv.withDecimalPoint(typed)), UNSTATED, UNSTATED);
    }

    static ChannelFigures latency(String what, String typed, FigureUse use) {
        Matcher figure = FIGURE.matcher(typed.strip());
        if (figure.matches()
                && (figure.group(2).isEmpty()
                        ? use == FigureUse.CYCLES
                        : CYCLES.matcher(figure.group(2)).matches())) {
            int cycles = Names.number(what + " in cycles", Csv.plainDigits(figure.group(1)), 1, RouterConfig.MAX_DELAY);
            return new ChannelFigures(UNSTATED, UNSTATED, cycles);
        }
        return new ChannelFigures(UNSTATED, Quantities.picoseconds(what, Csv.withDecimalPoint(typed)), UNSTATED);
    }

    /** The figures of a link, which is named as in {@code a-b}. An empty text states nothing. */
    ChannelFigures parse(String link, String bandwidth, String latency) {
        requireOneDecimalMark(bandwidth);
        requireOneDecimalMark(latency);
        ChannelFigures figures = ChannelFigures.NONE;
        if (isBandwidth(bandwidth) || (use == FigureUse.BYTES && !bandwidth.isEmpty())) {
            figures = bandwidth("the bandwidth of link " + link, bandwidth);
        } else if (!bandwidth.isEmpty()) {
            ignore("bandwidth", link, bandwidth, "50GB/s or 100Gb/s");
        }
        boolean needed = use == FigureUse.BYTES || use == FigureUse.CYCLES;
        if (isLatency(latency)
                || (needed && !latency.isEmpty())
                || (figures.hasBandwidth() && latency.matches("0([.,]0*)?"))) {
            figures = figures.over(latency("the latency of link " + link, latency, use));
        } else if (!latency.isEmpty()) {
            ignore("latency", link, latency, "0.5us or 6cycles");
        }
        return figures;
    }

    Collection<String> notes() {
        return ignored.values();
    }

    /** In a file that writes 12,5 the figure 1.200 may be twelve hundred. */
    private void requireOneDecimalMark(String typed) {
        hasDecimalComma |= !Csv.withDecimalPoint(typed).equals(typed);
        if (GROUPING_POINT.matcher(typed).lookingAt()) {
            grouped = typed;
        }
        if (hasDecimalComma && !grouped.isEmpty()) {
            throw new InputException(
                    "'" + grouped + "' is ambiguous among figures with a decimal comma: write it without a point");
        }
    }

    private void ignore(String figure, String link, String typed, String examples) {
        ignored.computeIfAbsent(
                figure,
                unused -> "ignored each " + figure + " that has no unit, such as '" + typed + "' on link " + link
                        + "; write it as in " + examples);
    }

    private static String unit(String typed) {
        Matcher figure = FIGURE.matcher(typed);
        return figure.matches() ? figure.group(2) : "";
    }
}
