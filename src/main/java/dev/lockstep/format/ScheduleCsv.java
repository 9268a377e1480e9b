package dev.lockstep.format;

import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.Writer;

/** Forwards to {@link dev.lockstep.format.schedule.ScheduleCsv} until its callers import that. */
public final class ScheduleCsv {
    private ScheduleCsv() {}

    public static void write(Schedule schedule, Writer out) throws IOException {
        dev.lockstep.format.schedule.ScheduleCsv.write(schedule, out);
    }
}
