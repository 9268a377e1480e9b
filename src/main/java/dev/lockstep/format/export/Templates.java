package dev.lockstep.format.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.text.StringSubstitutor;

/** The fixed parts of the exported programs. Users' names enter them only escaped. */
final class Templates {
    private Templates() {}

    /** Writes a resource with its {@code ${placeholders}} filled in. */
    static void write(Writer out, String name, Map<String, ?> placeholders) throws IOException {
        StringSubstitutor substitutor = new StringSubstitutor(placeholders);
        substitutor.setDisableSubstitutionInValues(true);
        out.write(substitutor.replace(IOUtils.resourceToString("/dev/lockstep/format/export/" + name, UTF_8)));
    }

    /** A string literal of C, which is also a bytes literal of Python. */
    static String literal(String text) {
        return '"' + escape(text) + '"';
    }

    /** The name of a schedule's collective in a program, such as {@code reduce_scatter}. */
    static String identifier(Schedule schedule) {
        Collective collective = schedule.collective();
        return collective.isCombined() ? "combined" : collective.kind().name().toLowerCase(Locale.ROOT);
    }

    /** What a schedule does and for which size, in a form that is safe in a comment. */
    static String summary(Schedule schedule) {
        Collective collective = schedule.collective();
        return escape(collective.toString())
                + (collective.isSized() ? " of " + Quantities.formatBytes(collective.bytes()) : "")
                + (collective.root() < 0 ? "" : " with root " + collective.root())
                + " on " + schedule.network().terminals() + " ranks";
    }

    /** Every byte that could end a string, or form a trigraph or a comment mark, is written in octal. */
    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (byte b : text.getBytes(UTF_8)) {
            boolean plain = b >= ' ' && b <= '~' && "\"\\?*".indexOf(b) < 0;
            escaped.append(plain ? Character.toString(b) : String.format(Locale.ROOT, "\\%03o", b & 0xff));
        }
        return escaped.toString();
    }
}
