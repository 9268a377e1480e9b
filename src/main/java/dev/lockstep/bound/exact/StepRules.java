package dev.lockstep.bound.exact;

import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;

/** What the formula needs to know of a switching. It is the prover's own, so that no fault of the search can reach a proof. */
record StepRules(Switching switching) {
    static StepRules of(Problem problem) {
        return new StepRules(problem.model().switching());
    }

    /** The steps from one hop of a transfer to its next. */
    int hopDelay() {
        return switching == Switching.TDM ? 1 : 0;
    }

    /** The steps from the start of a transfer of so many hops until the receiver can send its chunk on. */
    int latency(int hops) {
        return hops * hopDelay() + 1;
    }

    boolean passesTerminals() {
        return switching != Switching.STORE_AND_FORWARD;
    }

    boolean crossesInOneStep() {
        return switching == Switching.WORMHOLE;
    }
}
