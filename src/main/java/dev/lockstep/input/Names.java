package dev.lockstep.input;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Matches typed names against known ones, and suggests the nearest to a misspelt one. */
public final class Names {
    private static final int MAX_LISTED = 64;

    private Names() {}

    /** How users write a constant: {@code STORE_AND_FORWARD} is {@code store-and-forward}. */
    public static String of(Enum<?> constant) {
        return fold(constant.name());
    }

    /** The form in which keywords are compared: trimmed, in lower case, with hyphens for underscores. */
    public static String fold(String typed) {
        return typed.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The constant that the user means, where {@code what} names the option in the message if there is none. */
    public static <E extends Enum<E>> E parse(Class<E> type, String what, String typed) {
        List<E> constants = Arrays.asList(type.getEnumConstants());
        List<String> names = constants.stream().map(Names::of).toList();
        int index = names.indexOf(fold(typed));
        if (index < 0) {
            throw unknown(what, typed, names);
        }
        return constants.get(index);
    }

    /** The refusal of a name that is not among the known ones. */
    public static InputException unknown(String what, String typed, Collection<String> known) {
        String folded = fold(typed);
        DamerauLevenshteinDistance edits = new DamerauLevenshteinDistance();
        String advice = known.stream()
                .filter(name -> edits.apply(folded, fold(name)) <= Math.min(3, folded.length() / 3))
                .min(Comparator.comparing(name -> edits.apply(folded, fold(name))))
                .map(name -> "did you mean '" + name + "'?")
                .orElseGet(() -> "use one of " + abridged(List.copyOf(known)));
        return new InputException("unknown " + what + " '" + typed + "': " + advice);
    }

    /** A whole number in a range, where {@code what} names it in the message if it is none. */
    public static int number(String what, String typed, int min, int max) {
        return (int) longNumber(what, typed, min, max);
    }

    /** The same for a range that an int cannot hold. */
    public static long longNumber(String what, String typed, long min, long max) {
        String digits = typed.strip();
        BigInteger value = digits.matches("[+-]?[0-9]{1,19}") ? new BigInteger(digits) : null;
        if (value == null || value.bitLength() >= Long.SIZE || value.longValue() < min || value.longValue() > max) {
            throw new InputException(
                    what + " must be a whole number from " + min + " to " + max + ", not '" + typed + "'");
        }
        return value.longValue();
    }

    private static String abridged(List<String> names) {
        return names.size() <= MAX_LISTED
                ? String.join(", ", names)
                : "the " + Plural.count(names.size(), "name") + " from '" + names.get(0) + "' to '"
                        + names.get(names.size() - 1) + "'";
    }
}
