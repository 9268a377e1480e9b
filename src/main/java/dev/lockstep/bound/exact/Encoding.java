package dev.lockstep.bound.exact;

/** A collective written into a formula, such that its solutions are the schedules. */
interface Encoding {
    /** Adds the useful transfers of the solution that the formula has found. */
    void decode(DecodedSchedule decoded);
}
