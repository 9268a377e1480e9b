package dev.lockstep.format.network;

import dev.lockstep.input.InputException;
import java.io.StringReader;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Walks an XML file element by element, on the JDK's streaming parser. Names are taken without their namespaces. A
 * document type is refused, because only that can make a parser load another file.
 */
final class XmlCursor {
    private final NetworkFile file;
    private final XMLStreamReader xml;
    private int depth;

    /** Starts at the root element. */
    XmlCursor(NetworkFile file) {
        this.file = file;
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try {
            xml = factory.createXMLStreamReader(new StringReader(file.text().stripLeading()));
        } catch (XMLStreamException e) {
            throw invalid(e);
        }
        while (depth == 0) {
            if (next() == XMLStreamConstants.DTD) {
                throw refusal("a DOCTYPE could load other files: remove it");
            }
        }
    }

    String name() {
        return xml.getLocalName();
    }

    /** An attribute of the element that has just begun, or an empty text. */
    String attribute(String name) {
        return Objects.toString(xml.getAttributeValue(null, name), "");
    }

    int line() {
        return xml.getLocation().getLineNumber();
    }

    /**
     * Moves to the end of the current element, and runs an action at the start of each child. What the action does not
     * read of a child is skipped. Returns the element's own text.
     */
    String children(Runnable action) {
        StringBuilder text = new StringBuilder();
        int level = depth;
        while (depth >= level) {
            int event = next();
            if (event == XMLStreamConstants.START_ELEMENT && depth == level + 1) {
                action.run();
            } else if (event == XMLStreamConstants.CHARACTERS && depth == level) {
                text.append(xml.getText());
            }
        }
        while (depth == 0 && next() != XMLStreamConstants.END_DOCUMENT) {
            // The parser refuses whatever but comments follows the root, such as a second document.
        }
        return text.toString();
    }

    /** Runs an action at each child of one name. */
    void children(String name, Runnable action) {
        children(() -> {
            if (name().equals(name)) {
                action.run();
            }
        });
    }

    String text() {
        return children(() -> {});
    }

    InputException refusal(String message) {
        return file.refusal(line(), message);
    }

    private int next() {
        try {
            int event = xml.next();
            depth += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
            file.requireShallow(line(), depth);
            return event;
        } catch (XMLStreamException e) {
            throw invalid(e);
        }
    }

    private InputException invalid(XMLStreamException e) {
        String cause = String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "");
        return file.refusal(
                e.getLocation() == null ? 1 : e.getLocation().getLineNumber(),
                "this is not valid XML: " + cause.replace('\n', ' '));
    }
}
