package dev.lockstep.format.export;

import dev.lockstep.format.export.plan.ChunkAddresses.AddressRange;
import dev.lockstep.format.export.plan.SchedulePlan;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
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
    private static final int USUAL_ELEMENTS = 256;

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

    private Map<String, Object> placeholders() throws IOException {
        Collective collective = schedule.collective();
        Model model = schedule.model();
        MpiReference reference = MpiReference.of(collective, plan);
        boolean sums =
                collective.parts().stream().anyMatch(part -> part.collective().payload() == Kind.Payload.SUM);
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
        placeholders.put("inPlace", !collective.isCombined() && collective.kind() == Kind.BROADCAST ? 1 : 0);
        placeholders.put("sendPieces", byRank(AddressRange::holders));
        placeholders.put("receivePieces", byRank(AddressRange::destinations));
        placeholders.put("title", Templates.literal(collective + " on " + schedule.network()));
        placeholders.put("names", lines(names.stream().map(name -> Templates.literal(name) + ",")));
        placeholders.put("reference", reference.name());
        placeholders.put("referenceCall", reference.call());
        placeholders.put("parts", collective.isCombined() ? parts() : "");
        putUnits(placeholders);
        placeholders.put("traffic", lines(Stream.concat(reference.traffic().stream(), Stream.of("{0, 0, 0}"))));
        return placeholders;
    }

    /** Where blocks differ, the program runs at the schedule's own sizes unless it is told otherwise. */
    private void putUnits(Map<String, Object> placeholders) {
        long unit = plan.isWeighted() ? (long) plan.countedBytes() : 0;
        boolean inBytes = unit % Integer.BYTES != 0;
        placeholders.put("type", inBytes ? "MPI_UNSIGNED_CHAR" : "MPI_UNSIGNED");
        placeholders.put("element", inBytes ? "unsigned char" : "unsigned");
        placeholders.put("elements", unit == 0 ? USUAL_ELEMENTS : inBytes ? unit : unit / Integer.BYTES);
        placeholders.put("piecesPerCount", plan.isWeighted() ? 1 : plan.piecesPerCount());
        placeholders.put(
                "layout",
                !plan.isWeighted()
                        ? ""
                        : "\n * A buffer holds the rank's parts one after another, with the private messages last. Here a piece is "
                                + (unit == 0
                                        ? "a whole block."
                                        : "the unit of\n * all sizes, which was " + Quantities.formatBytes(unit)
                                                + " when the schedule was made."));
    }

    /** The code that runs each part of a combination by MPI's own collective. */
    private String parts() throws IOException {
        Collective collective = schedule.collective();
        List<String> rows = new ArrayList<>();
        for (int term = 0; term < collective.terms().size(); term++) {
            int first = term * collective.chunks();
            List<AddressRange> ranges = plan.ranges().stream()
                    .filter(range -> range.part().firstChunk() == first)
                    .toList();
            int[] sends = plan.sizes(ranges, AddressRange::holders);
            int[] receives = plan.sizes(ranges, AddressRange::destinations);
            int[] groups = groupsByRank(collective.terms().get(term));
            rows.add("{" + wrapped(rank -> "{" + groups[rank] + "," + sends[rank] + "," + receives[rank] + "}") + "},");
        }
        StringWriter code = new StringWriter();
        Templates.write(
                code,
                "mpi-parts.c",
                Map.of(
                        "terms",
                        rows.size(),
                        "members",
                        lines(rows.stream()),
                        "kinds",
                        collective.terms().stream()
                                .map(groups -> groups.get(0).kind().name())
                                .collect(Collectors.joining(", "))));
        return code.toString();
    }

    /** Private chunks go over a communicator of all ranks. */
    private int[] groupsByRank(List<Collective> groups) {
        int[] byRank = new int[plan.ranks()];
        Arrays.fill(byRank, groups.get(0).isPrivate() ? 0 : -1);
        for (int group = 0; group < groups.size(); group++) {
            for (int member : groups.get(group).members()) {
                byRank[member] = group;
            }
        }
        return byRank;
    }

    private String byRank(Function<AddressRange, List<Integer>> role) {
        int[] sizes = plan.sizes(plan.ranges(), role);
        return wrapped(rank -> Integer.toString(sizes[rank]));
    }

    private String wrapped(IntFunction<String> byRank) {
        String list = IntStream.range(0, plan.ranks())
                .mapToObj(rank -> byRank.apply(rank) + ",")
                .collect(Collectors.joining(" "));
        return WordUtils.wrap(list, LINE, "\n" + INDENT, false);
    }

    private static String lines(Stream<String> items) {
        return items.collect(Collectors.joining("\n" + INDENT));
    }
}
