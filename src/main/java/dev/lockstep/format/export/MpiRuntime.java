package dev.lockstep.format.export;

import dev.lockstep.format.export.plan.PlanTable;
import dev.lockstep.format.export.plan.SchedulePlan;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** Writes what the MPI program and the MPI library share: the code that runs a plan, and the table of schedules. */
final class MpiRuntime {
    private MpiRuntime() {}

    /** The plans are those of the schedules. */
    static void write(List<Schedule> schedules, List<SchedulePlan> plans, Writer out) throws IOException {
        Templates.write(out, "mpi-runtime.c", Map.of());
        for (int i = 0; i < plans.size(); i++) {
            out.write("static const char *const table_" + i + "[] = {\n");
            for (int rank = 0; rank < plans.get(i).ranks(); rank++) {
                for (String line : PlanTable.lines(plans.get(i), rank)) {
                    out.write("    \"" + line + "\",\n");
                }
                out.write("    NULL, /* end of rank " + rank + " */\n");
            }
            out.write("};\n\n");
        }
        out.write("static const struct schedule schedules[] = {\n");
        for (int i = 0; i < plans.size(); i++) {
            out.write("    {" + fields(schedules.get(i), plans.get(i)) + ", .table = table_" + i + "},\n");
        }
        out.write("};\n\n");
    }

    private static String fields(Schedule schedule, SchedulePlan plan) {
        Collective collective = schedule.collective();
        return ".collective = " + (plan.isWeighted() ? Kind.PAIRS : collective.kind()).name() + ", .ranks = "
                + plan.ranks() + ", .root = "
                + collective.root()
                + ", .steps = " + schedule.steps().size() + ",\n     .cut = " + plan.piecesPerCount()
                + ", .longest = " + plan.longestMessage()
                + ", .bytes = "
                + plan.countedBytes() + ", .weighted = " + (plan.isWeighted() ? 1 : 0);
    }
}
