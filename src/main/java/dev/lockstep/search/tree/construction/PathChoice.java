package dev.lockstep.search.tree.construction;

import dev.lockstep.search.kernel.RoutingRule;

/** Which of the allowed paths a construction uses. */
enum PathChoice {
    TO_NEXT_TERMINAL,
    SHORTEST,
    ANY;

    RoutingRule narrow(RoutingRule rule) {
        return switch (this) {
            case TO_NEXT_TERMINAL -> rule.withSlack(0).toNextTerminal();
            case SHORTEST -> rule.withSlack(0);
            case ANY -> rule;
        };
    }
}
