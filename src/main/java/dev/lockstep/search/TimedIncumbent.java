package dev.lockstep.search;

import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genetic.Candidate;
import dev.lockstep.search.genetic.RecipeEvolution;
import dev.lockstep.search.list.ScheduleConverter;
import dev.lockstep.search.list.Timetable;
import dev.lockstep.validate.Validator;
import java.util.Comparator;

/**
 * A timed schedule without conflicts.
 *
 * @param fitness its time, and a little more for its size
 * @param safe whether it is free of deadlock under any timing, as every schedule in bytes is
 */
record TimedIncumbent(Schedule schedule, long time, double fitness, boolean safe) implements Candidate {
    /** The best first. */
    static final Comparator<TimedIncumbent> ORDER = Comparator.comparingDouble(TimedIncumbent::fitness)
            .thenComparing(TimedIncumbent::safe, Comparator.reverseOrder());

    static TimedIncumbent of(Timetable table) {
        return of(ScheduleConverter.write(table), table.time(), RecipeEvolution.fitness(table));
    }

    static TimedIncumbent of(Schedule schedule, long time, double fitness) {
        return new TimedIncumbent(
                schedule, time, fitness, schedule.collective().isSized() || Validator.isDeadlockFree(schedule));
    }

    @Override
    public long cycles() {
        return schedule.collective().isSized() ? 0 : time;
    }
}
