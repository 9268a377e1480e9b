package dev.lockstep.experiment.table;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** Numbers and lists as the pages write them. */
final class ReportText {
    private static final int MAX_LISTED = 8;

    private ReportText() {}

    /** To so many significant digits; empty for what is no number. */
    static String digits(double value, int digits) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .round(new MathContext(digits))
                        .stripTrailingZeros()
                        .toPlainString()
                : "";
    }

    static String ratio(double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%.2f", value) : "";
    }

    static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    /** The first few, in brackets after a space; nothing for none. */
    static String bracketedList(Collection<?> items) {
        String more = items.size() > MAX_LISTED ? "; and " + (items.size() - MAX_LISTED) + " more" : "";
        return items.isEmpty()
                ? ""
                : items.stream()
                        .limit(MAX_LISTED)
                        .map(String::valueOf)
                        .collect(Collectors.joining("; ", " (", more + ")"));
    }
}
