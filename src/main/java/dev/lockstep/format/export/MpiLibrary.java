package dev.lockstep.format.export;

import dev.lockstep.format.export.plan.SchedulePlan;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes schedules as the C source of a shared library that takes over their collectives through MPI's PMPI interface. */
final class MpiLibrary {
    private final List<Schedule> schedules;
    private final List<SchedulePlan> plans;

    /** Refuses a schedule that MPI has no call for, and two between which a call could not choose. */
    MpiLibrary(List<Schedule> schedules) {
        this.schedules = schedules;
        for (int i = 0; i < schedules.size(); i++) {
            Schedule schedule = schedules.get(i);
            WholeCollectives.require(schedule, ExportFormat.MPI_LIBRARY);
            schedules.subList(0, i).forEach(earlier -> requireDistinct(earlier, schedule));
        }
        plans = schedules.stream().map(SchedulePlan::of).toList();
    }

    void write(Writer out) throws IOException {
        Templates.write(
                out,
                "mpi-library-head.c",
                Map.of(
                        "summaries",
                                schedules.stream().map(Templates::summary).collect(Collectors.joining("\n *     ")),
                        "ranks", plans.get(0).ranks(),
                        "serves",
                                schedules.stream()
                                        .map(schedule -> "#define SERVES_"
                                                + schedule.collective().kind().name())
                                        .distinct()
                                        .collect(Collectors.joining("\n"))));
        MpiRuntime.write(schedules, plans, out);
        Templates.write(out, "mpi-library.c", Map.of());
    }

    private static void requireDistinct(Schedule one, Schedule other) {
        Collective first = one.collective();
        Collective second = other.collective();
        boolean sameCalls = first.kind() == second.kind()
                && first.root() == second.root()
                && one.network().terminals() == other.network().terminals();
        if (sameCalls && (first.bytes() == second.bytes() || !first.isSized() || !second.isSized())) {
            throw new InputException("the library could not choose between " + Templates.summary(one) + " and "
                    + Templates.summary(other) + ": evolve each with a --size of its own, or leave one out");
        }
    }
}
