package dev.lockstep.experiment.plan;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.workflow.GeneticOptions;

/** What a case can state, in the order in which cases vary. All but the label and the CPU time are arguments of {@code evolve}. */
public enum CaseKey {
    NETWORK,
    COLLECTIVE,
    LABEL,
    ROOT,
    SENDERS,
    RECEIVERS,
    SIZE,
    CHUNKS,
    BANDWIDTH,
    LATENCY,
    FAIL_LINK,
    FAIL_NODE,
    SWITCHING,
    PORTS,
    DUPLEX,
    ROUTING,
    SYNC,
    VCS,
    FLITS,
    STARTUP,
    BUFFER,
    LINK_LATENCY,
    ROUTING_DELAY,
    CREDIT_DELAY,
    BARRIER,
    HOLD_LATENCY,
    PACKING,
    PLACE,
    METHOD,
    POPULATION,
    CROSSOVER_RATE,
    MUTATION_RATE,
    OBJECTIVE,
    STEPS,
    TIME,
    CPU_TIME,
    GENERATIONS;

    boolean ofModel() {
        return ModelOptions.KEYS.contains(toString());
    }

    /** Whether it says what is to be solved, and not how. */
    public boolean ofProblem() {
        return this != LABEL && compareTo(METHOD) < 0;
    }

    public boolean ofBudget() {
        return this == TIME || this == CPU_TIME || this == GENERATIONS;
    }

    /** Whether the key has a meaning for a method. Only the settings of the genetic algorithm may have none. */
    public boolean appliesTo(Method method) {
        return switch (this) {
            case POPULATION, MUTATION_RATE -> GeneticOptions.hasPopulation(method);
            case CROSSOVER_RATE -> GeneticOptions.hasCrossover(method);
            default -> true;
        };
    }

    @JsonValue
    @Override
    public String toString() {
        return Names.of(this);
    }
}
