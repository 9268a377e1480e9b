package dev.lockstep.bound;

import java.util.Locale;

/** The arithmetic of a bound, as numbers and as text. */
final class Arithmetic {
    private Arithmetic() {}

    static int ceil(long dividend, long divisor) {
        return Math.toIntExact((dividend + divisor - 1) / divisor);
    }

    /** As in {@code 64 / 4 = 16} and {@code 15 / 2 rounds up to 8}. */
    static String quotient(long dividend, long divisor) {
        return String.format(
                Locale.ROOT,
                "%,d / %,d %s %,d",
                dividend,
                divisor,
                dividend % divisor == 0 ? "=" : "rounds up to",
                ceil(dividend, divisor));
    }
}
