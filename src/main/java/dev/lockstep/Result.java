package dev.lockstep;

import dev.lockstep.workflow.ValidatedResult;

/** What a search found. */
public final class Result {
    private final ValidatedResult result;

    Result(ValidatedResult result) {
        this.result = result;
    }

    /** The best schedule, which is valid. */
    public Schedule schedule() {
        return new Schedule(result.file());
    }

    /** The highest lower bound that was proven. */
    public Bound bound() {
        return new Bound(result.outcome().bound());
    }

    /** Whether the schedule's length equals the bound. */
    public boolean optimal() {
        return result.outcome().optimal();
    }

    /** The simulated time on the default {@link Machine}. */
    public long cycles() {
        return result.outcome().cycles();
    }

    /** The virtual channels of the schedule's model: without barriers, more than the problem's if those did not do. */
    public int vcs() {
        return result.schedule().model().vcs();
    }

    /** Whether the search stopped early for lack of memory. A larger heap may then give a shorter schedule. */
    public boolean memoryLimited() {
        return result.outcome().memoryLimited();
    }

    @Override
    public String toString() {
        return schedule() + ", bound " + bound().steps();
    }
}
