package dev.lockstep.format.network;

import dev.lockstep.network.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Reads GEXF, the format of Gephi. */
final class GexfReader {
    private record GexfColumn(String element, String id, String title, String byDefault) {}

    private final XmlCursor xml;
    private final ImportedGraph graph;
    private final List<GexfColumn> columns = new ArrayList<>();
    private boolean directed;

    private GexfReader(XmlCursor xml, ImportedGraph graph) {
        this.xml = xml;
        this.graph = graph;
    }

    static Network read(NetworkFile file, XmlCursor xml) {
        GexfReader reader = new GexfReader(xml, new ImportedGraph(file));
        xml.children("graph", () -> {
            reader.directed = xml.attribute("defaultedgetype").equals("directed");
            xml.children(reader::section);
        });
        return reader.graph.namedBy("name", "label").toNetwork(NamedNetworkBuilder.forExported(file), reader.directed);
    }

    private void section() {
        switch (xml.name()) {
            case "attributes" -> {
                String element = xml.attribute("class");
                xml.children("attribute", () -> column(element));
            }
            case "nodes" -> xml.children("node", this::node);
            case "edges" -> xml.children("edge", this::edge);
            default -> {}
        }
    }

    private void column(String element) {
        String id = xml.attribute("id");
        String title = xml.attribute("title");
        StringBuilder byDefault = new StringBuilder();
        xml.children("default", () -> byDefault.append(xml.text()));
        columns.add(new GexfColumn(element, id, title, byDefault.toString()));
    }

    private void node() {
        String id = xml.attribute("id");
        contents(graph.addNode(xml.line(), id), () -> {
            if (xml.name().equals("nodes")) {
                graph.markGroup(id);
            }
            section();
        });
    }

    private void edge() {
        Map<String, String> attributes = graph.addEdge(xml.line(), xml.attribute("source"), xml.attribute("target"));
        if (!xml.attribute("type").isEmpty()) {
            attributes.put(ImportedGraph.DIR, xml.attribute("type").equals("directed") ? "forward" : "none");
        }
        contents(attributes, () -> {});
    }

    /** Reads the attributes of a node or an edge, and hands its other children to an action. */
    private void contents(Map<String, String> attributes, Runnable otherChild) {
        List<GexfColumn> own = columns.stream()
                .filter(column -> column.element().equals(xml.name()))
                .toList();
        List.of("label", "weight", "start", "end").forEach(name -> attributes.put(name, xml.attribute(name)));
        own.forEach(column -> attributes.merge(column.title(), column.byDefault(), StringUtils::defaultIfEmpty));
        xml.children(() -> {
            if (xml.name().equals("attvalues")) {
                xml.children("attvalue", () -> attributes.put(title(own), xml.attribute("value")));
            } else {
                otherChild.run();
            }
        });
    }

    private String title(List<GexfColumn> own) {
        String id = StringUtils.defaultIfEmpty(xml.attribute("for"), xml.attribute("id"));
        return own.stream()
                .filter(column -> column.id().equals(id))
                .map(GexfColumn::title)
                .findFirst()
                .orElse(id);
    }
}
