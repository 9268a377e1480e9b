package dev.lockstep.format.network;

import dev.lockstep.network.Network;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Reads GML: keys, each followed by a value or by a list of more in square brackets. Any word may be a value, since
 * programs write ids such as {@code "e0"} and numbers such as {@code 1.E-07} and {@code +INF}, at which the importers
 * of JGraphT and GraphStream stop.
 */
final class GmlReader {
    private static final Pattern BLANK = Pattern.compile("(?:[\\s\\h]++|#.*)*+");
    private static final Pattern WORD = Pattern.compile("[^\\s\\h\\[\\]\"]++");

    /** GML has no escapes, but some programs write {@code \"}. At the end of a line it closes the string. */
    private static final Pattern STRING = Pattern.compile("(?m)\"(?:[^\"\\\\]++|\\\\\"(?!\\h*$)|\\\\)*+\"");

    private static final Pattern START =
            Pattern.compile(BLANK + "(?:(?:Creator|Version)\\b.*" + BLANK + ")*+graph\\s*\\[\\s");

    private final NetworkFile file;
    private final TokenReader tokens;
    private final ImportedGraph graph;
    private final Map<String, String> header = new HashMap<>();

    private GmlReader(NetworkFile file) {
        this.file = file;
        tokens = new TokenReader(file, "GML", BLANK);
        graph = new ImportedGraph(file);
    }

    static boolean recognises(String text) {
        return START.matcher(text).lookingAt();
    }

    static Network read(NetworkFile file) {
        return new GmlReader(file).read();
    }

    private Network read() {
        boolean hasGraph = false;
        while (!tokens.atEnd()) {
            String key = key();
            if (!key.equals("graph")) {
                value(key, header);
            } else if (hasGraph) {
                throw tokens.refusal("a second graph begins: keep one graph in a file");
            } else {
                hasGraph = true;
                tokens.expect("[");
                tokens.until("]", this::entry);
            }
        }
        return graph.namedBy("name", "label", "LabelGraphics.text")
                .toNetwork(NamedNetworkBuilder.forExported(file), "1".equals(header.get("directed")));
    }

    private void entry() {
        int line = tokens.line();
        String key = key();
        switch (key) {
            case "node" -> node(line, list(""));
            case "edge" -> edge(line, list(""));
            default -> value(key, header);
        }
    }

    private void node(int line, Map<String, String> values) {
        String id = values.getOrDefault("id", "");
        graph.addNode(line, id).putAll(values);
        if ("1".equals(values.get("isGroup"))) {
            graph.markGroup(id);
        }
    }

    private void edge(int line, Map<String, String> values) {
        Map<String, String> attributes = graph.addEdge(
                line, Objects.toString(values.remove("source"), ""), Objects.toString(values.remove("target"), ""));
        attributes.putAll(values);
        if ("yFiles".equals(header.get("Creator")) && "1".equals(header.get("directed"))) {
            graph.directByArrows(
                    attributes,
                    values.getOrDefault("graphics.sourceArrow", "none"),
                    values.getOrDefault("graphics.targetArrow", "none"));
        }
    }

    /** The values of a list. Those of a list within it have keys such as {@code graphics.x}. */
    private Map<String, String> list(String prefix) {
        Map<String, String> values = new LinkedHashMap<>();
        tokens.expect("[");
        tokens.until("]", () -> value(prefix + key(), values));
        return values;
    }

    private String key() {
        return tokens.expect(WORD, "a key");
    }

    private void value(String key, Map<String, String> values) {
        if (tokens.at("[")) {
            list(key + ".").forEach(values::putIfAbsent);
        } else if (tokens.at(STRING)) {
            String quoted = tokens.expect(STRING, "a string");
            values.put(
                    key,
                    StringEscapeUtils.unescapeHtml4(
                            quoted.substring(1, quoted.length() - 1).replace("\\\"", "\"")));
        } else {
            values.put(key, tokens.expect(WORD, "a value for " + key));
        }
    }
}
