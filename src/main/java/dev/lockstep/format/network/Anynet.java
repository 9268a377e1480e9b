package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * BookSim's anynet file: lines such as {@code router 0 node 0 router 1}, whose first pair is joined to each later one.
 * A router with one node is that terminal. Any other router N is the switch {@code rN}, linked to each of its nodes.
 */
final class Anynet {
    private static final Pattern LINE = Pattern.compile("(?im)^\\h*(router|node)\\h+[0-9]+\\h+(router|node)\\h+[0-9]");
    private static final Pattern PART = Pattern.compile("(?i)\\b(router|node) [0-9]");

    private record AnynetNode(boolean isRouter, int id) {}

    private final Map<Integer, Integer> routerOfNode = new HashMap<>();
    private final SortedMap<Integer, List<Integer>> nodesOfRouter = new TreeMap<>();
    private final List<int[]> links = new ArrayList<>();
    private boolean hasLatency;

    private Anynet() {}

    static boolean recognises(String text) {
        return LINE.matcher(text).find();
    }

    static Network read(NetworkFile source) {
        Path file = source.path();
        String text = source.text();
        Consumer<String> notes = source.notes();
        Anynet anynet = new Anynet();
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            Csv.CsvRow row = new Csv.CsvRow(
                    i + 1,
                    CellSplitter.words(CellSplitter.withoutComment(lines.get(i)).replaceAll("[,;]", " ")));
            if (anynet.nodesOfRouter.isEmpty()
                    && !row.cells().isEmpty()
                    && !PART.matcher(row.toString()).find()) {
                notes.accept(row.skipped(file));
            } else {
                row.within(file, () -> anynet.addLine(row.cells()));
            }
        }
        if (anynet.hasLatency) {
            notes.accept(file + ": ignored the latencies; all links are alike here");
        }
        return anynet.builder(source).build();
    }

    static String write(Network network) {
        if (IntStream.range(0, network.channels()).anyMatch(c -> network.lane(c) > 0 || network.opposite(c) < 0)) {
            throw new InputException(
                    "anynet has no one-way or parallel links, and " + network + " has some: write .edges or .graphml");
        }
        StringBuilder text = new StringBuilder();
        for (int node = 0; node < network.nodes(); node++) {
            text.append("router " + node + (network.isTerminal(node) ? " node " + node : ""));
            for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
                text.append(network.to(channel) > node ? " router " + network.to(channel) : "");
            }
            text.append('\n');
        }
        return text.toString().replaceAll("(?m)^router [0-9]+\n", "");
    }

    private void addLine(List<String> words) {
        AnynetNode subject = null;
        int next = 0;
        while (next < words.size()) {
            AnynetNode part = part(words.get(next), next + 1 < words.size() ? words.get(next + 1) : "");
            next += 2;
            if (subject == null) {
                subject = part;
            } else {
                join(subject, part);
            }
            if (next < words.size() && CellSplitter.isInteger(words.get(next))) {
                hasLatency |= !words.get(next++).equals("1");
            }
        }
    }

    private static AnynetNode part(String word, String id) {
        String kind = Names.fold(word);
        if (!kind.equals("router") && !kind.equals("node")) {
            throw Names.unknown("keyword", word, List.of("router", "node"));
        }
        return new AnynetNode(kind.equals("router"), Names.number("the id of a " + kind, id, 0, Integer.MAX_VALUE));
    }

    private void join(AnynetNode one, AnynetNode other) {
        if (one.isRouter() && other.isRouter()) {
            if (one.equals(other)) {
                throw new InputException("router " + one.id() + " is linked to itself: remove that self-loop");
            }
            nodesOf(one.id());
            nodesOf(other.id());
            links.add(new int[] {one.id(), other.id()});
        } else if (one.isRouter()) {
            attach(other.id(), one.id());
        } else if (other.isRouter()) {
            attach(one.id(), other.id());
        } else {
            throw new InputException(
                    "node " + one.id() + " is joined to node " + other.id() + ": join each to a router");
        }
    }

    private void attach(int node, int router) {
        Integer before = routerOfNode.putIfAbsent(node, router);
        if (before == null) {
            nodesOf(router).add(node);
        } else if (before != router) {
            throw new InputException("node " + node + " is on routers " + before + " and " + router + ": keep one");
        }
    }

    private List<Integer> nodesOf(int router) {
        return nodesOfRouter.computeIfAbsent(router, unused -> new ArrayList<>());
    }

    private NamedNetworkBuilder builder(NetworkFile file) {
        NamedNetworkBuilder builder = new NamedNetworkBuilder(file);
        nodesOfRouter.forEach((router, nodes) -> {
            builder.add(name(router), nodes.size() != 1);
            if (nodes.size() > 1) {
                nodes.forEach(node -> builder.connect(node.toString(), name(router), 1, false, ChannelFigures.NONE));
            }
        });
        links.forEach(link -> builder.connect(name(link[0]), name(link[1]), 1, false, ChannelFigures.NONE));
        return builder;
    }

    private String name(int router) {
        List<Integer> nodes = nodesOf(router);
        return nodes.size() == 1 ? nodes.get(0).toString() : "r" + router;
    }
}
