package dev.lockstep.format.network;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jgrapht.nio.Attribute;
import org.jgrapht.nio.EventDrivenImporter;
import org.jspecify.annotations.Nullable;

/**
 * The nodes and edges that a JGraphT importer reports, and what their attributes mean: {@code type=switch} on a node,
 * {@code capacity} and DOT's {@code dir} on an edge.
 */
final class ImportedGraph {
    /** An id with this mark and a number after it is another name for the node. No name holds a control character. */
    static final String ALIAS = "\u0001";

    private record ImportedEdge(String from, String to, Map<String, String> attributes) {}

    private final Path file;
    private final Map<String, Map<String, String>> nodes = new LinkedHashMap<>();
    private final Map<String, String> names = new HashMap<>();
    private final List<ImportedEdge> edges = new ArrayList<>();

    private ImportedGraph(Path file) {
        this.file = file;
    }

    static <V, E> ImportedGraph of(
            Path file, String format, EventDrivenImporter<V, E> importer, String text, Function<E, List<V>> ends) {
        ImportedGraph graph = new ImportedGraph(file);
        importer.addVertexConsumer(graph::node);
        importer.addVertexAttributeConsumer((key, value) -> put(graph.node(key.getFirst()), key.getSecond(), value));
        importer.addEdgeConsumer(edge -> graph.edges.add(new ImportedEdge(
                withoutAlias(ends.apply(edge).get(0)),
                withoutAlias(ends.apply(edge).get(1)),
                new HashMap<>())));
        importer.addEdgeAttributeConsumer(
                (key, value) -> put(graph.edges.get(graph.edges.size() - 1).attributes(), key.getSecond(), value));
        try {
            importer.importInput(new StringReader(text));
        } catch (RuntimeException e) {
            // On a broken file the importers' listeners may fail before they get to throw their own exception.
            String cause = String.valueOf(ExceptionUtils.getRootCause(e).getMessage());
            String reason = cause.matches("(?s).*input '(<EOF>)?' .*")
                    ? "it ends too early, as if truncated: copy or write it again"
                    : cause.replace('\n', ' ');
            throw new InputException(file + " is not valid " + format + ": " + reason, e);
        }
        return graph;
    }

    int nodes() {
        return nodes.size();
    }

    int edges() {
        return edges.size();
    }

    /** Where the ids are mere counters and every node has a label or name of its own, those are the nodes' names. */
    ImportedGraph namedByLabels(UnaryOperator<String> unescape, Consumer<String> notes) {
        Map<String, String> labels = new HashMap<>();
        nodes.forEach((id, attributes) -> labels.put(id, unescape.apply(first(attributes, "name", "label"))));
        if (!nodes.keySet().stream().allMatch(id -> id.matches("n?-?[0-9]+"))
                || labels.values().stream().allMatch(String::isEmpty)) {
            return this;
        }
        if (!labels.containsValue("") && Set.copyOf(labels.values()).size() == nodes.size()) {
            names.putAll(labels);
        } else {
            notes.accept(file + ": the nodes are named by their ids, because some labels are missing or alike");
        }
        return this;
    }

    /** The predicate says of an edge's index whether the file directs it. */
    Network toNetwork(IntPredicate directed, NetworkFile source) {
        NamedNetworkBuilder builder = new NamedNetworkBuilder(source);
        try {
            nodes.forEach((id, attributes) -> builder.add(name(id), isSwitch(attributes)));
            for (int i = 0; i < edges.size(); i++) {
                connect(builder, edges.get(i), directed.test(i));
            }
        } catch (InputException e) {
            throw e.at(file.toString());
        }
        return builder.build();
    }

    private void connect(NamedNetworkBuilder builder, ImportedEdge edge, boolean directed) {
        String from = name(edge.from());
        String to = name(edge.to());
        Map<String, String> values = new LinkedHashMap<>(edge.attributes());
        String dir = String.valueOf(values.remove("dir"));
        LinkAttributes attributes = LinkAttributes.named(values, name -> {
            if (name.equals("weight")) {
                builder.ignore(name);
            }
        });
        switch (dir) {
            case "both", "none" -> builder.connect(from, to, attributes, false);
            case "forward" -> builder.connect(from, to, attributes, true);
            case "back" -> builder.connect(to, from, attributes, true);
            default -> builder.connect(from, to, attributes, directed);
        }
    }

    private String name(String id) {
        if (!nodes.containsKey(id)) {
            throw Names.unknown("node", id, nodes.keySet());
        }
        return names.getOrDefault(id, id);
    }

    /** The attributes of a node. What an importer says of an alias is dropped. */
    private Map<String, String> node(Object id) {
        Map<String, String> attributes = nodes.computeIfAbsent(withoutAlias(id), unused -> new HashMap<>());
        return id.toString().contains(ALIAS) ? new HashMap<>() : attributes;
    }

    private static String withoutAlias(Object id) {
        return id.toString().split(ALIAS, 2)[0];
    }

    private static boolean isSwitch(Map<String, String> attributes) {
        return Names.fold(first(attributes, "type", "kind", "role")).equals("switch")
                || List.of("true", "1").contains(Names.fold(first(attributes, "switch")));
    }

    private static String first(Map<String, String> attributes, String... keys) {
        return Stream.of(keys)
                .map(key -> attributes.getOrDefault(key, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static void put(Map<String, String> attributes, String key, @Nullable Attribute value) {
        attributes.put(
                Names.fold(key), value == null ? "true" : value.getValue().strip());
    }
}
