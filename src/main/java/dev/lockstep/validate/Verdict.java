package dev.lockstep.validate;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a check found.
 *
 * @param violations in the order of their steps or times; of each kind the earliest {@value #MAX_PER_KIND} at most
 * @param count how many there are, listed or not
 * @param time the steps of the schedule or its last arrival, as the validator works that out; 0 if none was checked
 */
public record Verdict(List<Violation> violations, long count, long time) {
    public static final int MAX_PER_KIND = 100;
    public static final Verdict VALID = new Verdict(List.of(), 0);

    public Verdict {
        violations = List.copyOf(violations);
    }

    /** On something that is no schedule. */
    public Verdict(List<Violation> violations, long count) {
        this(violations, count, 0);
    }

    public boolean valid() {
        return count == 0;
    }

    /** The findings of this check and then those of another. */
    public Verdict and(Verdict other) {
        return new Verdict(
                Stream.concat(violations.stream(), other.violations.stream()).toList(),
                count + other.count,
                Math.max(time, other.time));
    }
}
