package dev.lockstep.format.network;

import dev.lockstep.format.Csv;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The nodes and edges of a graph file, and what their attributes mean: {@code type=switch} on a node, and on an edge
 * {@link #DIR} and those of {@link LinkAttributes}. Attributes are found in any case.
 */
final class ImportedGraph {
    /** An edge's direction as DOT gives it: {@code forward}, {@code back}, {@code both} or {@code none}. */
    static final String DIR = "dir";

    /** The attributes of an edge that only identify or draw it. */
    private static final Pattern DECORATION = Pattern.compile("(?i)(edge ?)?id|(networkx_)?key|name|comment|class"
            + "|pos|x?lp|len|minlen|constraint|decorate|style|penwidth|fill|[rgb]|url|href|target|tooltip|layer"
            + "|_\\w*draw_|\\w*color\\w*|(font|arrow|head|tail|lhead|ltail|same|label\\B|graphics\\.|edgeanchor\\.).*");

    private static final Pattern LABEL = Pattern.compile("(?i)(edge ?|x|link)?label");
    private static final Pattern WEIGHT = Pattern.compile("(?i)weight|value");

    /** Ids such as 7 and n7, and yEd's n0::n1 for a member of a group. */
    private static final Pattern COUNTER = Pattern.compile("n?-?[0-9]+(?:::n[0-9]+)*+");

    private record ImportedEdge(int line, String from, String to, Map<String, String> attributes) {}

    private final NetworkFile file;
    private final Map<String, Map<String, String>> nodes = new LinkedHashMap<>();
    private final Set<String> groups = new HashSet<>();
    private final List<ImportedEdge> edges = new ArrayList<>();
    private final Map<String, String> names = new HashMap<>();
    private boolean arrowsMakeLinks;
    private List<String> nameKeys = List.of();

    ImportedGraph(NetworkFile file) {
        this.file = file;
    }

    /** Returns the new node's attributes, for the reader to fill. */
    Map<String, String> addNode(int line, String id) {
        if (id.isEmpty() || hasNode(id)) {
            throw file.refusal(
                    line,
                    (id.isEmpty() ? "a node has no id" : "there are two nodes with one id, '" + id + "'")
                            + ": give each node an id of its own");
        }
        Limit.NODES.check(file.toString(), nodes.size() - groups.size() + 1);
        return node(id);
    }

    boolean hasNode(String id) {
        return nodes.containsKey(id);
    }

    void requireNode(int line, String id) {
        if (!hasNode(id)) {
            throw Names.unknown("node", id, nodes.keySet()).at(file + ":" + line);
        }
    }

    Map<String, String> node(String id) {
        return nodes.computeIfAbsent(id, unused -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
    }

    /** A group is a box drawn round other nodes. It is a node itself only if an edge ends at it. */
    void markGroup(String id) {
        groups.add(id);
    }

    /** Returns the new edge's attributes, for the reader to fill. Its nodes may be added later. */
    Map<String, String> addEdge(int line, String from, String to) {
        if (from.isEmpty() || to.isEmpty()) {
            throw file.refusal(line, "there is an edge without a source or a target: give it both");
        }
        Limit.CHANNELS.check(file.toString(), edges.size() + 1);
        Map<String, String> attributes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        edges.add(new ImportedEdge(line, from, to, attributes));
        return attributes;
    }

    /** yEd calls every edge directed, so its arrowheads show what the user meant. */
    void directByArrows(Map<String, String> edge, String atSource, String atTarget) {
        boolean back = !atSource.matches("(none)?");
        boolean link = back != atTarget.matches("(none)?");
        arrowsMakeLinks |= link;
        edge.put(DIR, link ? "both" : back ? "back" : "forward");
    }

    /** Where the ids are mere counters, the first of these attributes that a node has is its name. */
    ImportedGraph namedBy(String... keys) {
        nameKeys = List.of(keys);
        return this;
    }

    Network toNetwork(NamedNetworkBuilder builder, boolean directedByDefault) {
        for (ImportedEdge edge : edges) {
            requireNode(edge.line(), edge.from());
            requireNode(edge.line(), edge.to());
            for (String end : List.of(edge.from(), edge.to())) {
                if (groups.remove(end)) {
                    file.note("an edge ends at the group '" + end + "', so it is a node, with no link to its members");
                }
            }
        }
        nodes.keySet().removeAll(groups);
        chooseNames();
        try {
            nodes.forEach((id, attributes) -> builder.add(name(id), isSwitch(attributes)));
        } catch (InputException e) {
            throw e.at(file.toString());
        }
        for (ImportedEdge edge : edges) {
            try {
                connect(builder, edge, directedByDefault);
            } catch (InputException e) {
                throw e.at(file + ":" + edge.line());
            }
        }
        if (arrowsMakeLinks) {
            file.note("read each edge with no arrowhead, or with two, as a link in both directions");
        }
        noteNodeAttributes();
        return builder.build();
    }

    private void chooseNames() {
        Map<String, String> labels = new HashMap<>();
        nodes.forEach(
                (id, attributes) -> labels.put(id, first(attributes, nameKeys).replaceAll("\\s*[\\n\\t]\\s*", " ")));
        if (!nodes.keySet().stream().allMatch(COUNTER.asMatchPredicate())
                || labels.values().stream().allMatch(String::isEmpty)) {
            return;
        }
        if (!labels.containsValue("") && Set.copyOf(labels.values()).size() == nodes.size()) {
            names.putAll(labels);
        } else {
            file.note("the nodes are named by their ids, because some labels are missing or alike");
        }
    }

    private void connect(NamedNetworkBuilder builder, ImportedEdge edge, boolean directed) {
        String from = name(edge.from());
        String to = name(edge.to());
        Map<String, String> values = edge.attributes();
        // igraph writes NaN where an edge lacks a number that others have.
        values.replaceAll((key, value) -> value.strip().equalsIgnoreCase("nan") ? "" : value.strip());
        String dir = Objects.toString(values.remove(DIR), "");
        LinkAttributes attributes = LinkAttributes.named(values, key -> {
            if (mayMatter(key, values.getOrDefault(key, ""))) {
                builder.ignore(key);
            }
        });
        switch (Names.fold(dir)) {
            case "both", "none" -> builder.connect(from, to, attributes, false);
            case "forward" -> builder.connect(from, to, attributes, true);
            case "back" -> builder.connect(to, from, attributes, true);
            case "" -> builder.connect(from, to, attributes, directed);
            default -> throw Names.unknown(DIR, dir, List.of("forward", "back", "both", "none"));
        }
    }

    /** A label may state a figure if it has a digit. A weight of 1 is what programs write for none. */
    private static boolean mayMatter(String key, String value) {
        if (LABEL.matcher(key).matches()) {
            return value.chars().anyMatch(Character::isDigit);
        }
        return WEIGHT.matcher(key).matches()
                ? !Csv.plainDigits(value).matches("(?i)1|true")
                : !DECORATION.matcher(key).matches();
    }

    /** Tells of the first node that may be meant as a switch, and of the first with a figure that only links have. */
    private void noteNodeAttributes() {
        nodes.keySet().stream()
                .filter(id -> !isSwitch(node(id)) && type(node(id)).matches("(?i).*(switch|router).*"))
                .findFirst()
                .ifPresent(id -> file.note("'" + name(id) + "' has the type '" + type(node(id))
                        + "' and is read as a terminal; a node that only forwards has the type 'switch'"));
        nodes.keySet().stream()
                .filter(id -> LinkAttributes.named(node(id), key -> {}).hasFigures())
                .findFirst()
                .ifPresent(id -> file.note("ignored the bandwidths and latencies of nodes, such as '" + name(id)
                        + "'; state them on the links"));
    }

    private String name(String id) {
        return names.getOrDefault(id, id);
    }

    private static boolean isSwitch(Map<String, String> attributes) {
        return Names.fold(type(attributes)).equals("switch")
                || List.of("true", "1").contains(Names.fold(first(attributes, List.of("switch"))));
    }

    private static String type(Map<String, String> attributes) {
        return first(attributes, List.of("type", "kind", "role"));
    }

    private static String first(Map<String, String> attributes, List<String> keys) {
        return keys.stream()
                .map(key -> attributes.getOrDefault(key, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }
}
