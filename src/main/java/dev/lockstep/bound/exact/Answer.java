package dev.lockstep.bound.exact;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Schedule;

/** Whether a problem has a schedule of so many steps. */
public sealed interface Answer {
    /** A schedule of at most that length. Every hop is on VC 0, so without barriers it may deadlock. */
    record Found(Schedule schedule) implements Answer {}

    /** There is none, so the bound exceeds that length. */
    record Impossible(Bound bound) implements Answer {}

    /** The effort ran out, or the problem is too large. */
    record Unknown() implements Answer {}
}
