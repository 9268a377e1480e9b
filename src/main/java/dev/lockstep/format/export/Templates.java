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

/** The fixed parts of the exported programs. Users' names enter them only through {@link #literal}. */
final class Templates {
    private Templates() {}

    /** Writes a resource with its {@code ${placeholders}} filled in. */
    static void write(Writer out, String name, Map<String, ?> placeholders) throws IOException {
        StringSubstitutor substitutor = new StringSubstitutor(placeholders);
        substitutor.setDisableSubstitutionInValues(true);
        out.write(substitutor.replace(IOUtils.resourceToString("/dev/lockstep/format/export/" + name, UTF_8)));
    }

    /**
     * A string literal of C, which is also a bytes literal of Python. Every byte that could end it, or form a trigraph
     * or a comment mark, is written in octal.
     */
    static String literal(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (byte b : text.getBytes(UTF_8)) {
            boolean plain = b >= ' ' && b <= '~' && "\"\\?*".indexOf(b) < 0;
            literal.append(plain ? Character.toString(b) : String.format(Locale.ROOT, "\\%03o", b & 0xff));
        }
        return literal.append('"').toString();
    }

    /** The name of a schedule's collective in a program, such as {@code reduce_scatter}. */
    static String identifier(Schedule schedule) {
        return schedule.collective().kind().name().toLowerCase(Locale.ROOT);
    }

    /** What a schedule does and for which size, with no name of the user's. */
    static String summary(Schedule schedule) {
        Collective collective = schedule.collective();
        return collective + (collective.isSized() ? " of " + Quantities.formatBytes(collective.bytes()) : "")
                + (collective.root() < 0 ? "" : " with root " + collective.root())
                + " on " + schedule.network().terminals() + " ranks";
    }
}
