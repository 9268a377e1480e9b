package dev.lockstep.validate;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a check found.
 *
 * @param violations in the order of their steps; of each kind the earliest {@value #MAX_OF_A_KIND} at most
 * @param count how many there are, listed or not
 */
public record Verdict(List<Violation> violations, long count) {
    public static final int MAX_PER_KIND = 100;
    public static final Verdict VALID = new Verdict(List.of(), 0);

    public Verdict {
        violations = List.copyOf(violations);
    }

    public boolean valid() {
        return count == 0;
    }

    /** The findings of this check and then those of another. */
    public Verdict and(Verdict other) {
        return new Verdict(
                Stream.concat(violations.stream(), other.violations.stream()).toList(), count + other.count);
    }
}
