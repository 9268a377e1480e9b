package dev.lockstep;

import dev.lockstep.schedule.CollectiveBandwidth;
import dev.lockstep.schedule.TimeFormat;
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

    /** The highest lower bound that was proven. For a placed schedule it holds for every placement. */
    public Bound bound() {
        return new Bound(result.bound());
    }

    /** Whether the schedule's length equals the bound. */
    public boolean optimal() {
        return result.optimal();
    }

    /** The simulated time on the machine of the problem's model; 0 for a schedule in bytes. */
    public long cycles() {
        return result.outcome().cycles();
    }

    /** The size over the time in GB/s, as nccl-tests reports it; 0 for a problem without a size. */
    public double algbw() {
        return bandwidth().algbw();
    }

    /** The bus bandwidth of nccl-tests in GB/s; 0 for a problem without a size. */
    public double busbw() {
        return bandwidth().busbw();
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
        return schedule() + ", bound " + TimeFormat.text(result.problem().model(), bound().time());
    }

    private CollectiveBandwidth bandwidth() {
        return CollectiveBandwidth.of(
                result.schedule().collective(), result.outcome().time());
    }
}
