package dev.lockstep.format.network;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.text.StringEscapeUtils;
import org.jgrapht.nio.dot.DOTEventDrivenImporter;
import org.jgrapht.nio.gml.GmlEventDrivenImporter;
import org.jgrapht.nio.graphml.GraphMLEventDrivenImporter;

/** Reads DOT, GraphML and GML with JGraphT. Its importers do not say which edges are directed, so that is found here. */
final class GraphFiles {
    private static final Pattern GML_EDGE = Pattern.compile("\\bedge\\s*\\[");
    private static final Pattern GML_NODE = Pattern.compile("\\bnode\\s*\\[");
    private static final Pattern GML_DIRECTED = Pattern.compile("\\bdirected\\s+1\\b");

    private GraphFiles() {}

    static Network dot(NetworkFile source) {
        Path file = source.path();
        String text = source.text();
        String prepared = DotSource.prepared(file, text);
        boolean directed = DotSource.isDirected(text);
        return ImportedGraph.of(
                        file, "DOT", new DOTEventDrivenImporter(), prepared, e -> List.of(e.getFirst(), e.getSecond()))
                .toNetwork(edge -> directed, source);
    }

    static Network graphMl(NetworkFile source) {
        Path file = source.path();
        String text = source.text();
        Consumer<String> notes = source.notes();
        String xml = text.stripLeading();
        List<Boolean> directed = directions(file, xml);
        GraphMLEventDrivenImporter importer = new GraphMLEventDrivenImporter();
        importer.setSchemaValidation(false);
        return ImportedGraph.of(file, "GraphML", importer, xml, e -> List.of(e.getFirst(), e.getSecond()))
                .namedByLabels(label -> label, notes)
                .toNetwork(directed::get, source);
    }

    static Network gml(NetworkFile source) {
        Path file = source.path();
        String text = source.text();
        Consumer<String> notes = source.notes();
        String keys = text.replaceAll("\"[^\"]*\"|#.*", "");
        boolean directed = GML_DIRECTED.matcher(keys).find();
        ImportedGraph graph = ImportedGraph.of(
                file, "GML", new GmlEventDrivenImporter(), text, e -> List.of(e.getFirst(), e.getSecond()));
        if (graph.edges() < GML_EDGE.matcher(keys).results().count()) {
            throw new InputException(file + " has an edge without a source or a target: give it both");
        }
        if (graph.nodes() < GML_NODE.matcher(keys).results().count()) {
            throw new InputException(file + " has two nodes with one id: give each node an id of its own");
        }
        return graph.namedByLabels(StringEscapeUtils::unescapeHtml4, notes).toNetwork(edge -> directed, source);
    }

    /**
     * Whether each edge is directed, in the file's order. A document type is refused here, before JGraphT sees the
     * text, because only a document type can make an XML parser load another file.
     */
    private static List<Boolean> directions(Path file, String text) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        List<Boolean> directed = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        boolean byDefault = false;
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(new StringReader(text));
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.DTD) {
                    throw new InputException(file + " has a DOCTYPE, which could load other files: remove it");
                }
                String element = xml.isStartElement() ? xml.getLocalName() : "";
                if (element.equals("graph")) {
                    byDefault = "directed".equals(xml.getAttributeValue(null, "edgedefault"));
                } else if (element.equals("edge")) {
                    String stated = xml.getAttributeValue(null, "directed");
                    directed.add(stated == null ? byDefault : stated.equals("true") || stated.equals("1"));
                } else if (element.equals("key")) {
                    keys.add(xml.getAttributeValue(null, "id"));
                } else if (element.equals("data") && !keys.contains(xml.getAttributeValue(null, "key"))) {
                    throw new InputException(file + ":" + xml.getLocation().getLineNumber() + ": the key '"
                            + xml.getAttributeValue(null, "key")
                            + "' is not declared: add a <key> with that id and an attr.name above the graph");
                } else if (element.equals("hyperedge")) {
                    throw new InputException(file + " has a hyperedge: write it as a node of type switch with links");
                }
            }
            return directed;
        } catch (XMLStreamException e) {
            String place = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNumber();
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "");
            throw new InputException(file + place + ": this is not valid XML: " + cause.replace('\n', ' '), e);
        }
    }
}
