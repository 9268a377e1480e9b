package dev.lockstep.format.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.format.export.MpiTable.MpiBuffer;
import dev.lockstep.format.export.MpiTable.MpiTransfer;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.text.StringSubstitutor;
import org.apache.commons.text.WordUtils;

/**
 * Writes a schedule as one C file: its table, a function that performs the collective by it, and a {@code main} that
 * checks the function against MPI's own collective. Users' names appear only in string literals, escaped.
 */
final class MpiProgram {
    private static final String INDENT = "    ";
    private static final int LINE = 100;

    private MpiProgram() {}

    static void write(Schedule schedule, Writer out) throws IOException {
        MpiTable table = new MpiTable(schedule);
        MpiReference reference =
                MpiReference.of(schedule.collective(), schedule.network().terminals());
        StringSubstitutor placeholders = new StringSubstitutor(placeholders(schedule, table, reference));
        placeholders.setDisableSubstitutionInValues(true);
        out.write(placeholders.replace(template("mpi-head.c")));
        out.write("static const struct transfer transfers[] = {\n");
        for (MpiTransfer row : table.rows()) {
            out.write(INDENT + "{" + row.step() + ", " + row.arrivalStep() + ", " + row.sender() + ", " + row.receiver()
                    + ", " + row.from() + ", " + row.to() + ", " + row.action() + "},\n");
        }
        out.write(INDENT + "{0, 0, -1, -1, 0, 0, DROP} /* nobody's: C has no empty arrays */\n};\n\n");
        out.write(placeholders.replace(template("mpi-function.c")));
        out.write(placeholders.replace(template("mpi-main.c")));
    }

    private static Map<String, Object> placeholders(Schedule schedule, MpiTable table, MpiReference reference) {
        Collective collective = schedule.collective();
        Model model = schedule.model();
        boolean sums = collective.payload() == Kind.Payload.SUM;
        boolean barriers = model.sync() == Model.Sync.BARRIER && model.switching() != Model.Switching.TDM;
        List<String> names =
                schedule.network().names().subList(0, schedule.network().terminals());
        Map<String, Object> placeholders = new HashMap<>();
        placeholders.put("collective", collective);
        placeholders.put("model", model);
        placeholders.put("function", "lockstep_" + collective.kind().name().toLowerCase(Locale.ROOT));
        placeholders.put("opParameter", sums ? "MPI_Op op, " : "");
        placeholders.put("op", sums ? "op" : "MPI_OP_NULL");
        placeholders.put("opArgument", sums ? "MPI_SUM, " : "");
        placeholders.put("ranks", names.size());
        placeholders.put("steps", schedule.length());
        placeholders.put("chunks", collective.chunks());
        placeholders.put("barriers", barriers ? 1 : 0);
        placeholders.put("inPlace", collective.kind() == Kind.BROADCAST ? 1 : 0);
        placeholders.put("sendPieces", list(table.sizes(MpiBuffer.IN).mapToObj(size -> size + ",")));
        placeholders.put("receivePieces", list(table.sizes(MpiBuffer.OUT).mapToObj(size -> size + ",")));
        placeholders.put("scratchPieces", list(table.sizes(MpiBuffer.TMP).mapToObj(size -> size + ",")));
        placeholders.put("title", literal(collective + " on " + schedule.network()));
        placeholders.put("names", lines(names.stream().map(name -> literal(name) + ",")));
        placeholders.put("reference", reference.function());
        placeholders.put("referenceArguments", reference.arguments());
        placeholders.put("traffic", lines(Stream.concat(reference.traffic().stream(), Stream.of("{0, 0, 0}"))));
        return placeholders;
    }

    /** A C string literal. Every byte that could end it, or form a trigraph or a comment mark, is written in octal. */
    static String literal(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (byte b : text.getBytes(UTF_8)) {
            boolean plain = b >= ' ' && b <= '~' && "\"\\?*".indexOf(b) < 0;
            literal.append(plain ? Character.toString(b) : String.format(Locale.ROOT, "\\%03o", b & 0xff));
        }
        return literal.append('"').toString();
    }

    private static String list(Stream<String> items) {
        return WordUtils.wrap(items.collect(Collectors.joining(" ")), LINE, "\n" + INDENT, false);
    }

    private static String lines(Stream<String> items) {
        return items.collect(Collectors.joining("\n" + INDENT));
    }

    private static String template(String name) throws IOException {
        return IOUtils.resourceToString("/dev/lockstep/format/export/" + name, UTF_8);
    }
}
