package dev.lockstep.input;

import java.util.List;
import java.util.stream.Collectors;

/** Commands as users would type them. */
public final class ShellWords {
    private ShellWords() {}

    /** Joins the words with spaces, and quotes those that a POSIX shell would otherwise split or expand. */
    public static String join(List<String> words) {
        return words.stream()
                .map(word -> word.matches("[\\w.,:+/-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
