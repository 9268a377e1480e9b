package dev.lockstep.search.genetic;

import dev.lockstep.schedule.Schedule;

/** A complete schedule with its figures. */
public interface Candidate {
    Schedule schedule();

    /** Its steps or, if it is timed, its last arrival. */
    long time();

    /** Its time on the model's router, or 0 for a schedule in bytes. */
    long cycles();
}
