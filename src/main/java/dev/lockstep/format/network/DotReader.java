package dev.lockstep.format.network;

import dev.lockstep.network.Network;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Reads Graphviz's DOT language. The parsers of JGraphT, graphviz-java and digraph-parser all refuse lists of nodes and
 * joined strings.
 */
final class DotReader {
    private static final String LETTER = "[\\w.[^\\x00-\\x7F\\h]]";
    private static final Pattern BLANK = Pattern.compile("(?:[\\s\\h]++|/\\*(?s:.*?)\\*/|//.*|#.*)*+");
    private static final Pattern WORD = Pattern.compile("-?" + LETTER + "++");
    private static final Pattern HYPHENATED = Pattern.compile(LETTER + "++-" + LETTER);
    private static final Pattern STRING = Pattern.compile("(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:\\n|([\"\\\\]))");
    private static final Pattern SEPARATOR = Pattern.compile("[;,]");
    private static final Pattern STRICT = keyword("strict");
    private static final Pattern GRAPH = keyword("graph");
    private static final Pattern DIGRAPH = keyword("digraph");
    private static final Pattern SUBGRAPH = keyword("subgraph");
    private static final Pattern NODE = keyword("node");
    private static final Pattern EDGE = keyword("edge");
    private static final Pattern START = Pattern.compile(BLANK + "(?:" + STRICT + BLANK + ")?" + keyword("(?:di)?graph")
            + BLANK + "(?:" + STRING + "|" + WORD + ")?" + BLANK + "\\{(?!['}])");

    /** A graph or subgraph. One with a name keeps its members and defaults, since it may be opened again. */
    private static final class Scope {
        final Set<String> members = new LinkedHashSet<>();
        final Map<String, String> nodeDefaults = new LinkedHashMap<>();
        final Map<String, String> edgeDefaults = new LinkedHashMap<>();
        final Map<String, Scope> subgraphs = new HashMap<>();
    }

    private final TokenReader tokens;
    private final ImportedGraph graph;
    private final boolean strict;
    private final boolean directed;

    /** The open scopes, the outermost first. */
    private final Deque<Scope> scopes = new ArrayDeque<>();

    /** The attributes of a strict graph's edges, by their ends. */
    private final Map<Collection<String>, Map<String, String>> strictEdges = new HashMap<>();

    private DotReader(NetworkFile file) {
        tokens = new TokenReader(file, "DOT", BLANK);
        graph = new ImportedGraph(file);
        strict = tokens.accept(STRICT);
        directed = tokens.accept(DIGRAPH);
    }

    static boolean recognises(String text) {
        return START.matcher(text).lookingAt();
    }

    static Network read(NetworkFile file) {
        DotReader reader = new DotReader(file);
        reader.graph();
        return reader.graph.namedBy("name").toNetwork(new NamedNetworkBuilder(file), reader.directed);
    }

    private static Pattern keyword(String word) {
        return Pattern.compile("(?i:" + word + ")(?!" + LETTER + ")");
    }

    private void graph() {
        if (!directed) {
            tokens.expect(GRAPH, "graph or digraph");
        }
        if (!tokens.at("{")) {
            id();
        }
        body(new Scope());
        tokens.accept(";");
        if (!tokens.atEnd()) {
            throw tokens.refusal(
                    tokens.at(START)
                            ? "a second graph begins: keep one graph in a file"
                            : "text follows the graph's closing brace: remove it, or check the braces above");
        }
    }

    private void body(Scope scope) {
        tokens.expect("{");
        scopes.addLast(scope);
        tokens.until("}", this::statement);
        scopes.removeLast();
    }

    private void statement() {
        if (tokens.accept(NODE)) {
            scopes.getLast().nodeDefaults.putAll(attributes());
        } else if (tokens.accept(EDGE)) {
            scopes.getLast().edgeDefaults.putAll(attributes());
        } else if (tokens.accept(GRAPH)) {
            attributes();
        } else if (atSubgraph()) {
            nodesOrEdges(subgraph());
        } else if (!tokens.accept(";")) {
            String name = id();
            if (tokens.accept("=")) {
                id();
            } else {
                nodesOrEdges(nodeList(name));
            }
        }
    }

    private void nodesOrEdges(List<String> first) {
        int line = tokens.line();
        List<List<String>> chain = new ArrayList<>(List.of(first));
        while (tokens.accept(directed ? "->" : "--")) {
            chain.add(atSubgraph() ? subgraph() : nodeList(id()));
        }
        if (tokens.at(directed ? "--" : "->")) {
            throw tokens.refusal(
                    directed
                            ? "a digraph has no -- edges: write ->, with [dir=both] for a link"
                            : "a graph has no -> edges: write --, or begin with digraph");
        }
        Map<String, String> attributes = attributes();
        if (chain.size() == 1) {
            first.forEach(node -> graph.node(node).putAll(attributes));
        }
        for (int i = 1; i < chain.size(); i++) {
            for (String from : chain.get(i - 1)) {
                chain.get(i).forEach(to -> edge(line, from, to).putAll(attributes));
            }
        }
    }

    /** The attributes of a new edge or, in a strict graph, of the earlier one with these ends. */
    private Map<String, String> edge(int line, String from, String to) {
        Supplier<Map<String, String>> added = () -> {
            Map<String, String> attributes = graph.addEdge(line, from, to);
            scopes.forEach(scope -> attributes.putAll(scope.edgeDefaults));
            return attributes;
        };
        List<String> ends = List.of(from, to);
        return strict
                ? strictEdges.computeIfAbsent(directed ? ends : Set.copyOf(ends), unused -> added.get())
                : added.get();
    }

    private boolean atSubgraph() {
        return tokens.at("{") || tokens.at(SUBGRAPH);
    }

    private List<String> subgraph() {
        Scope scope = tokens.accept(SUBGRAPH) && !tokens.at("{")
                ? scopes.getLast().subgraphs.computeIfAbsent(id(), unused -> new Scope())
                : new Scope();
        body(scope);
        return List.copyOf(scope.members);
    }

    private List<String> nodeList(String first) {
        List<String> names = new ArrayList<>(List.of(first));
        skipPort();
        while (tokens.accept(",")) {
            names.add(id());
            skipPort();
        }
        for (String name : names) {
            if (!graph.hasNode(name)) {
                Map<String, String> attributes = graph.addNode(tokens.line(), name);
                scopes.forEach(scope -> attributes.putAll(scope.nodeDefaults));
            }
            scopes.forEach(scope -> scope.members.add(name));
        }
        return names;
    }

    /** A port says only where on a node's outline an edge is drawn. */
    private void skipPort() {
        while (tokens.accept(":")) {
            id();
        }
    }

    private Map<String, String> attributes() {
        Map<String, String> attributes = new LinkedHashMap<>();
        while (tokens.accept("[")) {
            tokens.until("]", () -> {
                attributes.put(id(), tokens.accept("=") ? id() : "true");
                tokens.accept(SEPARATOR);
            });
        }
        return attributes;
    }

    private String id() {
        if (tokens.at("<")) {
            return tokens.bracketed('<', '>');
        }
        if (tokens.at(HYPHENATED)) {
            throw tokens.refusal("DOT splits a name at a hyphen: put the name in double quotation marks");
        }
        if (!tokens.at("\"")) {
            return tokens.expect(WORD, "a name");
        }
        StringBuilder joined = new StringBuilder();
        do {
            String quoted = tokens.expect(STRING, "a quoted string");
            joined.append(
                    ESCAPE.matcher(quoted.substring(1, quoted.length() - 1)).replaceAll("$1"));
        } while (tokens.accept("+"));
        return joined.toString();
    }
}
