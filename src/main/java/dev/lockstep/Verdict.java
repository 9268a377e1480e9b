package dev.lockstep;

import dev.lockstep.workflow.Validation;
import java.util.List;
import java.util.Optional;

/** What the validator says of a schedule. */
public final class Verdict {
    private final Validation validation;

    Verdict(Validation validation) {
        this.validation = validation;
    }

    public boolean valid() {
        return validation.valid();
    }

    /** The broken rules in the order of their steps; of each kind the first hundred at most. */
    public List<Violation> violations() {
        return validation.verdict().violations().stream().map(Violation::new).toList();
    }

    /** The highest bound that the validator has proven or rechecked itself; empty for an invalid schedule. */
    public Optional<Bound> bound() {
        return Optional.ofNullable(valid() ? validation.overall() : null).map(Bound::new);
    }

    @Override
    public String toString() {
        return valid() ? "valid" : "invalid: " + violations().get(0);
    }
}
