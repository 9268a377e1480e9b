package dev.lockstep.format;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Schedule;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A schedule with what its file claims about it. No claim has been checked.
 *
 * @param about what produced the schedule and what it achieved: strings, numbers and booleans, and lists and maps of
 *     them. A whole number reads back as an Integer, or as a Long if it needs one.
 */
public record ScheduleFile(Schedule schedule, @Nullable Bound bound, Map<String, Object> about) {
    public static final String FORMAT = "lockstep-schedule";

    /** The latest version. A file has the earliest that can hold its schedule. */
    public static final int VERSION = 2;

    public ScheduleFile {
        about = Collections.unmodifiableMap(new LinkedHashMap<>(about));
    }

    /** A schedule with no claims. */
    public static ScheduleFile of(Schedule schedule) {
        return new ScheduleFile(schedule, null, Map.of());
    }
}
