package dev.lockstep.format.network;

import dev.lockstep.network.Network;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Reads GraphML, with the labels, arrowheads and groups of yEd. All values are taken as text, whatever their type. */
final class GraphMlReader {
    /** A declared attribute. Its domain is {@code node}, {@code edge} or {@code all}. */
    private record GraphMlKey(String id, String domain, String name, String byDefault) {
        boolean appliesTo(String element) {
            return domain.equals(element) || domain.equals("all");
        }
    }

    private final XmlCursor xml;
    private final ImportedGraph graph;
    private final List<GraphMlKey> keys = new ArrayList<>();
    private boolean hasGraph;

    private GraphMlReader(XmlCursor xml, ImportedGraph graph) {
        this.xml = xml;
        this.graph = graph;
    }

    static Network read(NetworkFile file, XmlCursor xml) {
        GraphMlReader reader = new GraphMlReader(xml, new ImportedGraph(file));
        xml.children(reader::topLevel);
        return reader.graph.namedBy("name", "label").toNetwork(NamedNetworkBuilder.forExported(file), false);
    }

    private void topLevel() {
        if (xml.name().equals("key")) {
            key();
        } else if (xml.name().equals("graph")) {
            if (hasGraph) {
                throw xml.refusal("a second graph begins: keep one graph in a file");
            }
            hasGraph = true;
            graph(false);
        }
    }

    private void key() {
        String id = xml.attribute("id");
        String domain = StringUtils.defaultIfEmpty(xml.attribute("for"), "all");
        String name = StringUtils.defaultIfEmpty(xml.attribute("attr.name"), id);
        StringBuilder byDefault = new StringBuilder();
        xml.children("default", () -> byDefault.append(xml.text()));
        keys.add(new GraphMlKey(id, domain, name, byDefault.toString()));
    }

    private void graph(boolean outerIsDirected) {
        String stated = xml.attribute("edgedefault");
        boolean directed = stated.isEmpty() ? outerIsDirected : stated.equals("directed");
        xml.children(() -> {
            switch (xml.name()) {
                case "node" -> node(directed);
                case "edge" -> edge(directed);
                case "key" -> key();
                case "hyperedge" ->
                    throw xml.refusal("a hyperedge is no link: write it as a node of type switch with links");
                default -> {}
            }
        });
    }

    private void node(boolean directed) {
        String id = xml.attribute("id");
        Map<String, String> attributes = withDefaults("node", graph.addNode(xml.line(), id));
        xml.children(() -> {
            if (xml.name().equals("graph")) {
                graph.markGroup(id);
                graph(directed);
            } else if (xml.name().equals("data")) {
                data("node", attributes);
            }
        });
    }

    /** Gephi writes an edge's direction as its {@code type}. */
    private void edge(boolean byDefault) {
        Map<String, String> attributes = graph.addEdge(xml.line(), xml.attribute("source"), xml.attribute("target"));
        boolean directed = switch (StringUtils.defaultIfEmpty(xml.attribute("directed"), xml.attribute("type"))) {
            case "true", "1", "directed" -> true;
            case "false", "0", "undirected" -> false;
            default -> byDefault;
        };
        attributes.put(ImportedGraph.DIR, directed ? "forward" : "none");
        withDefaults("edge", attributes);
        xml.children("data", () -> data("edge", attributes));
    }

    private Map<String, String> withDefaults(String element, Map<String, String> attributes) {
        keys.stream()
                .filter(key -> key.appliesTo(element) && !key.byDefault().isBlank())
                .forEach(key -> attributes.put(key.name(), key.byDefault()));
        return attributes;
    }

    /** Some programs give a node's key and an edge's the same id. */
    private void data(String element, Map<String, String> attributes) {
        String id = xml.attribute("key");
        GraphMlKey declared = keys.stream()
                .filter(key -> key.id().equals(id))
                .max(Comparator.comparing(key -> key.appliesTo(element)))
                .orElseThrow(() -> xml.refusal("the key '" + id
                        + "' is not declared: add a <key> with that id and an attr.name above the graph"));
        String value = xml.children(() -> graphics(attributes));
        if (!value.isBlank()) {
            attributes.put(declared.name(), value);
        }
    }

    private void graphics(Map<String, String> attributes) {
        switch (xml.name()) {
            case "NodeLabel", "EdgeLabel" -> {
                String label = xml.text();
                if (!label.isBlank()) {
                    attributes.putIfAbsent("label", label);
                }
            }
            case "Arrows" -> {
                if ("forward".equals(attributes.get(ImportedGraph.DIR))) {
                    graph.directByArrows(attributes, xml.attribute("source"), xml.attribute("target"));
                }
            }
            default -> xml.children(() -> graphics(attributes));
        }
    }
}
