package dev.lockstep.input;

import java.util.Locale;

/** Counted nouns in messages. */
public final class Plural {
    private Plural() {}

    /** As in {@code 1 step} and {@code 1,024 steps}. */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
