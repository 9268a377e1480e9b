package dev.lockstep.workflow;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as people write them. */
public final class Durations {
    private static final Duration MAX = Duration.ofDays(365);
    private static final Pattern PART = Pattern.compile("\\G\\s*([0-9]+\\.?[0-9]*|\\.[0-9]+)\\s*([a-z]*)");

    private Durations() {}

    /** Reads {@code 500ms}, {@code 10s}, {@code 1.5} (seconds), {@code 2m}, {@code 1h30m} and the like. */
    public static Duration parse(String typed) {
        String text = Names.fold(typed);
        Matcher part = PART.matcher(text);
        double seconds = 0;
        int end = 0;
        while (part.find()) {
            boolean alone = part.start() == 0 && part.end() == text.length();
            seconds +=
                    Double.parseDouble(part.group(1)) * (alone && part.group(2).isEmpty() ? 1 : unit(part.group(2)));
            end = part.end();
        }
        if (end == 0 || end < text.length() || Double.isNaN(seconds)) {
            throw new InputException("'" + typed + "' is no length of time: write it as in 500ms, 10s, 2m or 1h30m");
        }
        return requireInRange(Duration.ofNanos(Math.round(seconds * 1e9)));
    }

    public static Duration requireInRange(Duration time) {
        if (time.isNegative() || time.compareTo(MAX) > 0) {
            throw new InputException("a time limit must be from 0 seconds to 365 days");
        }
        return time;
    }

    /** In seconds, to the millisecond. */
    public static double seconds(Duration time) {
        return time.toMillis() / 1e3;
    }

    /** As in {@code 0.25 s} or {@code 93.1 s}. */
    public static String format(Duration time) {
        return String.format(Locale.ROOT, time.toSeconds() < 10 ? "%.2f s" : "%.1f s", seconds(time));
    }

    private static double unit(String name) {
        return switch (name) {
            case "ms" -> 1e-3;
            case "s", "sec", "secs", "second", "seconds" -> 1;
            case "m", "min", "mins", "minute", "minutes" -> 60;
            case "h", "hr", "hour", "hours" -> 3_600;
            case "d", "day", "days" -> 86_400;
            default -> Double.NaN;
        };
    }
}
