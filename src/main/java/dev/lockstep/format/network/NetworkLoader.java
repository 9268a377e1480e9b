package dev.lockstep.format.network;

import dev.lockstep.format.InputFile;
import dev.lockstep.format.OutputFile;
import dev.lockstep.format.msccl.TopologyReader;
import dev.lockstep.format.msccl.TopologyWriter;
import dev.lockstep.input.InputException;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Families;
import dev.lockstep.network.Modifiers;
import dev.lockstep.network.Network;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns what the user typed, a spec or a file name, into a network, and saves networks in the format of a name. */
public final class NetworkLoader {
    private static final Pattern XML_START = Pattern.compile("\\s*<(\\?xml|graphml|gexf)\\b");

    private NetworkLoader() {}

    /** Loads a network on which steps are counted. */
    public static Network load(String specOrFile, Consumer<String> notes) {
        return load(specOrFile, LinkOptions.of(FigureUse.STEPS), notes);
    }

    /** Whatever the user should know about how a file was read goes to {@code notes}, a line at a time. */
    public static Network load(String specOrFile, LinkOptions options, Consumer<String> notes) {
        return new FigureResolver(options, notes).resolve(asStated(specOrFile, options, notes));
    }

    /** Fills in and checks the figures of a network that comes from elsewhere. */
    public static Network resolve(Network stated, LinkOptions options, Consumer<String> notes) {
        return new FigureResolver(options, notes).resolve(stated);
    }

    /** Reads a link's bandwidth and latency, in any order and each with its unit. Either may be left out. */
    public static ChannelFigures figures(String link, List<String> typed) {
        List<String> bandwidths =
                typed.stream().filter(FigureParser::isBandwidth).toList();
        List<String> latencies = typed.stream().filter(FigureParser::isLatency).toList();
        if (bandwidths.size() > 1 || latencies.size() > 1 || bandwidths.size() + latencies.size() < typed.size()) {
            throw new InputException("link " + link + " has the figures " + typed
                    + ": give at most one bandwidth and one latency, each with its unit, as in 50GB/s and 0.5us");
        }
        return new FigureParser(FigureUse.DESCRIPTION)
                .parse(link, String.join("", bandwidths), String.join("", latencies));
    }

    private static Network asStated(String specOrFile, LinkOptions options, Consumer<String> notes) {
        if (isFile(specOrFile)) {
            return read(specOrFile, List.of(), options, notes);
        }
        for (int plus = specOrFile.indexOf('+'); plus >= 0; plus = specOrFile.indexOf('+', plus + 1)) {
            String file = specOrFile.substring(0, plus);
            if (isFile(file)) {
                return read(file, List.of(specOrFile.substring(plus + 1).split("\\+", -1)), options, notes);
            }
        }
        boolean meantAsFile = specOrFile.matches("-|[^:]*[./].*|.*[/\\\\].*");
        return meantAsFile ? read(specOrFile, List.of(), options, notes) : Families.parse(specOrFile);
    }

    /** Writes the format that the file's extension names, or refuses one that cannot hold this network. */
    public static void write(Network network, Path file, Consumer<String> notes) {
        if (network.channels() == 0) {
            throw new InputException("cannot write " + file + ": " + network + " has no links");
        }
        switch (OutputFile.extension(file, "edges")) {
            case "edges", "txt" -> writeExactly(network, file, NetworkText.edges(network));
            case "csv" -> writeExactly(network, file, NetworkText.csv(network));
            case "dot", "gv" -> writeExactly(network, file, NetworkText.dot(network));
            case "graphml", "xml" -> writeExactly(network, file, NetworkText.graphMl(network));
            case "gml" -> writeExactly(network, file, NetworkText.gml(network));
            case "anynet" -> {
                OutputFile.write(file, out -> out.write(Anynet.write(network)));
                noteLostNames(network, file, notes);
                if (IntStream.range(0, network.channels())
                        .mapToObj(network::figures)
                        .anyMatch(figures -> figures.hasBandwidth() || figures.picoseconds() > 0)) {
                    notes.accept(file + ": anynet holds only latencies in cycles, so the other figures are lost");
                }
            }
            case "json" -> {
                OutputFile.write(file, out -> TopologyWriter.write(network, out));
                noteLostNames(network, file, notes);
                if (network.hasFigures()) {
                    notes.accept(file
                            + ": msccl-tools counts only parallel links, so the bandwidths and latencies are lost");
                }
                if (network.nodes() > network.terminals()) {
                    notes.accept(file + ": msccl-tools has no switches, so they became caps on what each terminal sends"
                            + " and receives; limits between switches are lost");
                }
            }
            default ->
                throw new InputException("the name " + file + " gives no network format: end it in"
                        + " .edges, .csv, .dot, .graphml, .gml, .anynet or .json");
        }
    }

    /** Tells the user if a format that numbers the terminals loses their names. */
    private static void noteLostNames(Network network, Path file, Consumer<String> notes) {
        for (int rank = 0; rank < network.terminals(); rank++) {
            if (!network.name(rank).equals(Integer.toString(rank))) {
                notes.accept(file + ": the format has no names, so terminals are written by rank: '"
                        + network.name(rank) + "' is " + rank);
                return;
            }
        }
    }

    private static Network read(String name, List<String> modifiers, LinkOptions options, Consumer<String> notes) {
        Path path = InputFile.path(name);
        NetworkFile file = new NetworkFile(path, InputFile.text(path), options, notes);
        boolean isMatrix = NvidiaMatrix.recognises(file.text());
        Network network = isMatrix ? NvidiaTopology.read(file, modifiers) : parse(file);
        for (String modifier : modifiers) {
            if (!isMatrix || !NvidiaTopology.isModifier(modifier)) {
                network = Modifiers.apply(network, modifier);
            }
        }
        return network;
    }

    /** Refuses text from which another network would be read, as where a name looks like a range or an arrow. */
    private static void writeExactly(Network network, Path file, String text) {
        String refusal =
                "cannot write " + file + ": some node's name has another meaning in that format: write .graphml";
        Network again;
        try {
            again = parse(new NetworkFile(file, text, LinkOptions.of(FigureUse.DESCRIPTION), note -> {}));
        } catch (InputException e) {
            throw new InputException(refusal, e);
        }
        if (!again.equals(network)) {
            throw new InputException(refusal);
        }
        OutputFile.write(file, out -> out.write(text));
    }

    /** The extension decides where it can. Files of BookSim and pasted text have none of their own. */
    private static Network parse(NetworkFile file) {
        String text = file.text();
        if (text.isBlank()) {
            throw new InputException(file + " is empty: list the network's links in it");
        }
        return switch (InputFile.extension(file.path())) {
            case "dot", "gv" -> DotReader.read(file);
            case "graphml", "gexf", "xml" -> parseXml(file);
            case "gml" -> GmlReader.read(file);
            case "json" -> TopologyReader.read(file.path(), text, file.notes());
            case "anynet" -> Anynet.read(file);
            case "adjlist" -> AdjacencyTables.list(file);
            case "lgl", "tgf", "gdf", "vna", "dl" -> throw unsupported(file);
            default -> parseByContent(file);
        };
    }

    private static Network parseByContent(NetworkFile file) {
        String text = file.text();
        if (DotReader.recognises(text)) {
            return DotReader.read(file);
        }
        if (GmlReader.recognises(text)) {
            return GmlReader.read(file);
        }
        if (XML_START.matcher(text).lookingAt()) {
            return parseXml(file);
        }
        if (PajekReader.recognises(text)) {
            return PajekReader.read(file);
        }
        if (AdjacencyTables.isList(text)) {
            return AdjacencyTables.list(file);
        }
        if (AdjacencyTables.isMatrix(file)) {
            return AdjacencyTables.matrix(file);
        }
        return Anynet.recognises(text) ? Anynet.read(file) : EdgeList.read(file);
    }

    private static Network parseXml(NetworkFile file) {
        XmlCursor xml = new XmlCursor(file);
        return switch (xml.name()) {
            case "graphml" -> GraphMlReader.read(file, xml);
            case "gexf" -> GexfReader.read(file, xml);
            default -> throw unsupported(file);
        };
    }

    private static InputException unsupported(NetworkFile file) {
        return new InputException(
                file + " is in a format that Lockstep does not read: save the graph as GraphML or an edge list");
    }

    /** Pipes count, and a folder that happens to be called {@code octagon} does not. */
    private static boolean isFile(String name) {
        try {
            Path path = InputFile.path(name);
            return Files.exists(path) && !Files.isDirectory(path);
        } catch (InputException e) {
            return false;
        }
    }
}
