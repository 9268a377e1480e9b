package dev.lockstep.format.export;

import dev.lockstep.format.export.plan.SchedulePlan;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/**
 * Writes a schedule as one C file: functions that perform the collective by it, and a {@code main} that checks them
 * against MPI's own collective.
 */
final class MpiProgram {
    private static final String INDENT = "    ";
    private static final int LINE = 100;

    private final Schedule schedule;
    private final SchedulePlan plan;

    MpiProgram(Schedule schedule) {
        this.schedule = schedule;
        plan = SchedulePlan.of(schedule);
    }

    void write(Writer out) throws IOException {
        Map<String, Object> placeholders = placeholders();
        Templates.write(out, "mpi-head.c", placeholders);
        MpiRuntime.write(List.of(schedule), List.of(plan), out);
        Templates.write(out, "mpi-function.c", placeholders);
        Templates.write(out, "mpi-main.c", placeholders);
    }

    private Map<String, Object> placeholders() {
        Collective collective = schedule.collective();
        Model model = schedule.model();
        MpiReference reference = MpiReference.of(collective, plan.ranks());
        boolean sums = collective.payload() == Kind.Payload.SUM;
        boolean barriers = model.sync() == Model.Sync.BARRIER && model.switching() != Model.Switching.TDM;
        List<String> names = schedule.network().names().subList(0, plan.ranks());
        Map<String, Object> placeholders = new HashMap<>();
        placeholders.put("summary", Templates.summary(schedule));
        placeholders.put("model", model);
        placeholders.put("function", "lockstep_" + Templates.identifier(schedule));
        placeholders.put("opParameter", sums ? "MPI_Op op, " : "");
        placeholders.put("op", sums ? "op" : "MPI_OP_NULL");
        placeholders.put("opArgument", sums ? "MPI_SUM, " : "");
        placeholders.put("ranks", plan.ranks());
        placeholders.put("steps", model.isTimed() ? schedule.steps().size() : schedule.length());
        placeholders.put("chunks", collective.chunks());
        placeholders.put("barriers", barriers ? 1 : 0);
        placeholders.put("inPlace", collective.kind() == Kind.BROADCAST ? 1 : 0);
        placeholders.put("sendPieces", byRank(plan::inputs));
        placeholders.put("receivePieces", byRank(plan::outputs));
        placeholders.put("title", Templates.literal(collective + " on " + schedule.network()));
        placeholders.put("names", lines(names.stream().map(name -> Templates.literal(name) + ",")));
        placeholders.put("reference", reference.function());
        placeholders.put("referenceArguments", reference.arguments());
        placeholders.put("traffic", lines(Stream.concat(reference.traffic().stream(), Stream.of("{0, 0, 0}"))));
        return placeholders;
    }

    private String byRank(IntUnaryOperator figure) {
        String list = IntStream.range(0, plan.ranks())
                .mapToObj(rank -> figure.applyAsInt(rank) + ",")
                .collect(Collectors.joining(" "));
        return WordUtils.wrap(list, LINE, "\n" + INDENT, false);
    }

    private static String lines(Stream<String> items) {
        return items.collect(Collectors.joining("\n" + INDENT));
    }
}
