package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a network with a link a row, from {@code .edges} or CSV. A row is two names, then optionally a capacity, a
 * direction and figures; {@code a -> b} is one-way. Rows that start with {@code switches:} or {@code terminals:} declare nodes.
 */
final class EdgeList {
    private static final Pattern DECLARATION = Pattern.compile("(?i)(switch(?:es)?|terminals?):((?<=s:).*|\\s.*)?");

    private static final Pattern SLASH_COMMENT = Pattern.compile("(?m)^\\h*//\\h.*");

    private final NetworkFile file;
    private final NamedNetworkBuilder builder;
    private final Set<String> declared = new HashSet<>();

    private EdgeList(NetworkFile file) {
        this.file = file;
        builder = new NamedNetworkBuilder(file);
    }

    static Network read(NetworkFile file) {
        return new EdgeList(file)
                .read(PythonEdges.of(SLASH_COMMENT.matcher(file.text()).replaceAll("")));
    }

    private Network read(PythonEdges edges) {
        List<CsvRow> links = new ArrayList<>();
        for (CsvRow row : Csv.parse(file.path(), edges.text())) {
            Matcher declaration = DECLARATION.matcher(row.cell(0));
            if (declaration.matches()) {
                row.within(file.path(), () -> declare(declaration, row));
            } else {
                links.add(row);
            }
        }
        List<LinkRow> listed = new LinkColumns(file, declared, builder::ignore)
                .read(links, edges.attributes().keySet());
        boolean numbered = listed.stream()
                .flatMap(LinkRow::ends)
                .allMatch(name -> !declared.contains(name) && CellSplitter.isInteger(Csv.plainDigits(name)));
        for (LinkRow link : listed) {
            LinkAttributes appended = LinkAttributes.named(
                    edges.attributes().getOrDefault(link.row().line(), Map.of()), builder::ignore);
            link.row().within(file.path(), () -> connect(link, link.attributes().over(appended), numbered));
        }
        Network network = builder.build();
        noteLikelySwitch(network);
        return network;
    }

    /** Where no switch is declared, a node called switch, or one left out of a list of terminals, may be meant as one. */
    private void noteLikelySwitch(Network network) {
        if (network.nodes() == network.terminals()) {
            network.names().stream()
                    .filter(name -> !declared.contains(name))
                    .filter(name -> !declared.isEmpty() || name.matches("(?i)switch(es|[-_]?[0-9]+)?"))
                    .findFirst()
                    .ifPresent(
                            name -> file.note(
                                    "'" + name
                                            + "' is read as a terminal; list nodes that only forward in a row that starts with switches:"));
        }
    }

    private void declare(Matcher declaration, CsvRow row) {
        List<String> words =
                new ArrayList<>(CellSplitter.words(declaration.group(2) == null ? "" : declaration.group(2)));
        words.addAll(row.cells().subList(1, row.cells().size()));
        words.stream()
                .map(word -> word.replaceFirst("[,;]$", ""))
                .filter(word -> !word.isEmpty())
                .flatMap(word -> NameRange.expand(word).stream())
                .forEach(name -> {
                    declared.add(name);
                    builder.add(name, Names.fold(declaration.group(1)).startsWith("s"));
                });
    }

    /** Where all nodes are numbered, {@code 2.0} is node 2. */
    private void connect(LinkRow link, LinkAttributes attributes, boolean numbered) {
        if (!link.isLink()) {
            throw new InputException(
                    "'" + link.row() + "' is no link: write two node names and, if you wish, a capacity"
                            + " and figures with their units, as in 50GB/s 0.5us; quote a name with blanks, and start a comment with #");
        }
        String from = link.from();
        String to = link.to();
        List<String> sources = NameRange.expand(numbered ? Csv.plainDigits(from) : from);
        List<String> sinks = NameRange.expand(numbered ? Csv.plainDigits(to) : to);
        if (sources.size() > 1 && sinks.size() > 1 && sources.size() != sinks.size()) {
            throw new InputException("the ranges '" + from + "' and '" + to
                    + "' differ in length: two ranges are linked pair by pair, so make them equally long");
        }
        for (int i = 0; i < Math.max(sources.size(), sinks.size()); i++) {
            builder.connect(sources.get(i % sources.size()), sinks.get(i % sinks.size()), attributes, false);
        }
    }
}
