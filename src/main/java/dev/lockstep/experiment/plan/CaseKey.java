package dev.lockstep.experiment.plan;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.ModelOptions;

/** What a case can state, in the order in which cases vary. All but the label are arguments of {@code evolve}. */
public enum CaseKey {
    NETWORK,
    COLLECTIVE,
    LABEL,
    ROOT,
    SENDERS,
    RECEIVERS,
    CHUNKS,
    FAIL_LINK,
    FAIL_NODE,
    SWITCHING,
    PORTS,
    DUPLEX,
    ROUTING,
    SYNC,
    VCS,
    METHOD,
    OBJECTIVE,
    STEPS,
    TIME,
    GENERATIONS;

    boolean ofModel() {
        return ModelOptions.KEYS.contains(toString());
    }

    /** Whether it says what is to be solved, and not how. */
    boolean ofProblem() {
        return this != LABEL && compareTo(METHOD) < 0;
    }

    public boolean ofBudget() {
        return this == TIME || this == GENERATIONS;
    }

    @JsonValue
    @Override
    public String toString() {
        return Names.of(this);
    }
}
