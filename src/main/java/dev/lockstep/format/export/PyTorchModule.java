package dev.lockstep.format.export;

import dev.lockstep.format.export.plan.PlanTable;
import dev.lockstep.format.export.plan.SchedulePlan;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;

/** Writes a schedule as one Python module for {@code torch.distributed}. */
final class PyTorchModule {
    private final Schedule schedule;
    private final SchedulePlan plan;

    PyTorchModule(Schedule schedule) {
        WholeCollectives.require(schedule, ExportFormat.PYTORCH);
        this.schedule = schedule;
        plan = SchedulePlan.of(schedule);
    }

    void write(Writer out) throws IOException {
        Collective collective = schedule.collective();
        Map<String, Object> placeholders = Map.of(
                "summary", Templates.summary(schedule),
                "model", schedule.model(),
                "function", Templates.identifier(schedule),
                "title", Templates.literal(collective + " on " + schedule.network()),
                "ranks", plan.ranks(),
                "root", collective.root(),
                "cut", plan.piecesPerCount(),
                "reference", reference(collective.kind()));
        Templates.write(out, "pytorch-runtime.py", placeholders);
        if (collective.kind() == Kind.ALLREDUCE) {
            Templates.write(out, "pytorch-hook.py", placeholders);
        }
        out.write("_TABLES = (\n");
        for (int rank = 0; rank < plan.ranks(); rank++) {
            out.write("    \"\"\"\n" + String.join("\n", PlanTable.lines(plan, rank)) + "\n    \"\"\",\n");
        }
        out.write(")\n\n\n");
        Templates.write(out, "pytorch-main.py", placeholders);
    }

    /** The built-in call that fills {@code output} from {@code input}, which it may change. */
    private static String reference(Kind kind) {
        return switch (kind) {
            case BROADCAST -> "dist.broadcast(output.copy_(input) if is_root else output, ROOT)";
            case ALLGATHER -> "dist.all_gather(list(output.chunk(RANKS)), input)";
            case SCATTER -> "dist.scatter(output, list(input.chunk(RANKS)) if is_root else None, ROOT)";
            case GATHER -> "dist.gather(input, list(output.chunk(RANKS)) if is_root else None, ROOT)";
            case ALLTOALL -> "dist.all_to_all_single(output, input)";
            case REDUCE -> "dist.reduce(output.copy_(input) if is_root else input, ROOT)";
            case REDUCE_SCATTER -> "dist.reduce_scatter(output, list(input.chunk(RANKS)))";
            case ALLREDUCE -> "dist.all_reduce(output.copy_(input))";
            case SHIFT, PAIRS -> throw new IllegalArgumentException("PyTorch has no " + kind);
        };
    }
}
