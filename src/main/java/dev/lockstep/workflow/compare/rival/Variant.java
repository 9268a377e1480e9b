package dev.lockstep.workflow.compare.rival;

import dev.lockstep.schedule.Effort;

/** One form of an algorithm, such as its rings or only the first of them. */
@FunctionalInterface
interface Variant {
    /** Its messages. The plan is unfinished if it would take more than this effort to time. */
    MessagePlan plan(Effort effort);
}
