package dev.lockstep.bound;

import java.util.Locale;

/** The arithmetic of a bound, as numbers and as text. */
final class Words {
    private Words() {}

    static int ceil(long dividend, long divisor) {
        return Math.toIntExact((dividend + divisor - 1) / divisor);
    }

    /** As in {@code 1 chunk} and {@code 4,096 chunks}. */
    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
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
