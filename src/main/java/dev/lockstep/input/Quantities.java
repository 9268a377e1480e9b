package dev.lockstep.input;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Sizes, bandwidths and times with their units, as users write them. */
public final class Quantities {
    public static final long PICOSECONDS_PER_SECOND = 1_000_000_000_000L;

    /** The longest time, about 13 days. Several such times add up without overflow. */
    public static final long MAX_PICOSECONDS = 1L << 60;

    /** The longest latency or start-up: an hour, in picoseconds. */
    public static final long MAX_DELAY = 3_600 * PICOSECONDS_PER_SECOND;

    /** The largest size, and the most bytes a second. */
    public static final long MAX_BYTES = 1_000_000_000_000_000L;

    private static final Pattern FIGURE =
            Pattern.compile("\\h*([+-]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?)\\h*(.*?)\\h*");
    private static final Pattern SIZE = Pattern.compile("(?i)(?:([kmgt])(i?))?(?:b|bytes?)");
    private static final Pattern RATE = Pattern.compile("(?i)(?:([kmgt])(i?))?(b|bits?|bytes?)(?:/s|/sec|ps)");
    /** Whoever types {@code gb/s} has not told bits from bytes by case. {@code kb/s} is the standard spelling for bits. */
    private static final Pattern LOWER_CASE_RATE = Pattern.compile("[mgt]i?b/s(?:ec)?");

    private static final Map<String, Long> TIMES = Map.of(
            "ps",
            1L,
            "ns",
            1_000L,
            "us",
            1_000_000L,
            "µs",
            1_000_000L,
            "μs",
            1_000_000L,
            "ms",
            1_000_000_000L,
            "s",
            PICOSECONDS_PER_SECOND);

    private Quantities() {}

    /** Reads {@code 64MiB}, {@code 1 GB} and the like. It is at least one byte. */
    public static long bytes(String what, String typed) {
        Matcher figure = FIGURE.matcher(typed);
        Matcher unit = SIZE.matcher(figure.matches() ? figure.group(2) : "");
        if (!unit.matches()) {
            throw refusal(what, typed, "a size with its unit, as in 512B, 1MB or 64MiB");
        }
        BigDecimal bytes = new BigDecimal(figure.group(1)).multiply(prefix(unit));
        return within(bytes, 1, MAX_BYTES, () -> refusal(what, typed, "from 1B to 1000TB"));
    }

    /** Reads {@code 50GB/s}, {@code 100Gbps} and the like as bytes a second. A small b means bits. */
    public static long bandwidth(String what, String typed) {
        Matcher figure = FIGURE.matcher(typed);
        Matcher unit = RATE.matcher(figure.matches() ? figure.group(2) : "");
        boolean zero = figure.matches() && new BigDecimal(figure.group(1)).signum() == 0;
        if (!unit.matches()) {
            throw refusal(
                    what,
                    typed,
                    (zero ? "above zero, with" : "a bandwidth with") + " its unit, as in 50GB/s or 100Gb/s");
        }
        if (LOWER_CASE_RATE.matcher(unit.group()).matches()) {
            throw refusal(what, typed, "clear about bytes or bits, as 50GB/s and 400Gb/s are");
        }
        boolean bits = unit.group(3).equals("b") || Names.fold(unit.group(3)).startsWith("bit");
        BigDecimal rate =
                new BigDecimal(figure.group(1)).multiply(prefix(unit)).divide(BigDecimal.valueOf(bits ? 8 : 1));
        return within(rate, 1, MAX_BYTES, () -> refusal(what, typed, "above zero, from 1B/s to 1000TB/s"));
    }

    /** Reads {@code 0.35us}, {@code 20 ns} and the like. Zero needs no unit. */
    public static long picoseconds(String what, String typed) {
        Matcher figure = FIGURE.matcher(typed);
        BigDecimal number = figure.matches() ? new BigDecimal(figure.group(1)) : null;
        String unit = number == null ? "" : Names.fold(figure.group(2));
        Long scale = TIMES.get(number != null && number.signum() == 0 && unit.isEmpty() ? "s" : unit);
        if (number == null || scale == null) {
            throw refusal(what, typed, "a time with its unit, as in 350ns or 2us");
        }
        return within(
                number.multiply(BigDecimal.valueOf(scale)),
                0,
                MAX_DELAY,
                () -> refusal(what, typed, "from 0 to 3600s"));
    }

    public static boolean isBandwidthUnit(String unit) {
        return RATE.matcher(unit).matches();
    }

    public static boolean isTimeUnit(String unit) {
        return TIMES.containsKey(Names.fold(unit));
    }

    /** A size in the largest unit of which it is a whole number, as in {@code 64 MiB} or {@code 1,500 B}. */
    public static String formatBytes(long bytes) {
        for (int power = 4; power > 0; power--) {
            long decimal = LongStream.range(0, power).reduce(1, (product, unused) -> 1_000 * product);
            for (long unit : new long[] {decimal, 1L << (10 * power)}) {
                if (bytes >= unit && bytes % unit == 0) {
                    return String.format(
                            Locale.ROOT,
                            "%,d %c%s",
                            bytes / unit,
                            "KMGT".charAt(power - 1),
                            unit == decimal ? "B" : "iB");
                }
            }
        }
        return String.format(Locale.ROOT, "%,d B", bytes);
    }

    /** As in {@code 12.5 GB/s}, to four digits. */
    public static String formatBandwidth(double bytesPerSecond) {
        int power = (int) Math.max(0, Math.min(4, Math.log10(bytesPerSecond) / 3));
        BigDecimal figure = BigDecimal.valueOf(bytesPerSecond / Math.pow(1_000, power));
        return digits(figure, 4) + " " + List.of("B", "KB", "MB", "GB", "TB").get(power) + "/s";
    }

    /** As in {@code 2,884.62 us}, to six digits. */
    public static String formatTime(long picoseconds) {
        return digits(BigDecimal.valueOf(picoseconds, 6), 6) + " us";
    }

    public static double microseconds(long picoseconds) {
        return picoseconds / 1e6;
    }

    private static String digits(BigDecimal figure, int count) {
        int whole = figure.precision() - figure.scale();
        BigDecimal rounded =
                figure.round(new MathContext(Math.max(count, whole))).stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }

    private static BigDecimal prefix(Matcher unit) {
        return unit.group(1) == null
                ? BigDecimal.ONE
                : BigDecimal.valueOf(unit.group(2).isEmpty() ? 1_000 : 1_024)
                        .pow(1 + "kmgt".indexOf(Names.fold(unit.group(1))));
    }

    private static long within(BigDecimal value, long min, long max, Supplier<InputException> refusal) {
        if (value.compareTo(BigDecimal.valueOf(min)) < 0 || value.compareTo(BigDecimal.valueOf(max)) > 0) {
            throw refusal.get();
        }
        return value.setScale(0, RoundingMode.HALF_UP).longValueExact();
    }

    private static InputException refusal(String what, String typed, String need) {
        return new InputException(what + " must be " + need + ", not '" + typed + "'");
    }
}
