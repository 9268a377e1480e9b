package dev.lockstep.search.genetic;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.list.Timetable;

/** The best timetable of a run, which belongs to its main thread. */
public interface TimedContext {
    RunContext run();

    /** The time of the best timetable. */
    long bestTime();

    /** Whether that is the least that the run asks for. */
    boolean isDone();

    /** Keeps a timetable if it is the best so far. */
    void offer(Timetable candidate);

    /** The work that one timetable may take. */
    Effort effort();
}
