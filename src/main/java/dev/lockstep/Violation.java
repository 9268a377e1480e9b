package dev.lockstep;

import java.util.OptionalInt;

/** One broken rule. */
public final class Violation {
    private final dev.lockstep.validate.Violation violation;

    Violation(dev.lockstep.validate.Violation violation) {
        this.violation = violation;
    }

    /** The rule, as {@code lockstep validate} names it, such as {@code congestion} or {@code not-held}. */
    public String kind() {
        return violation.kind().toString();
    }

    /** The step, counted from 1; empty for a fault of the whole schedule. */
    public OptionalInt step() {
        return violation.step();
    }

    /** One line that names the step, the channel or node, and the transfers. The wording may change. */
    public String message() {
        return violation.message();
    }

    @Override
    public String toString() {
        return kind() + ": " + message();
    }
}
