package dev.lockstep.format.network;

import static dev.lockstep.network.ChannelFigures.UNSTATED;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * BookSim's anynet file: lines such as {@code router 0 node 0 router 1 10}, whose first pair is joined to each later one.
 * A number after a pair is the latency in cycles, from the first pair to that one. Between routers it does not hold
 * back, and between a router and a node it does, as the comment in BookSim's anynet.cpp has it.
 *
 * <p>A router with one node is that terminal. Any other router N is the switch {@code rN}, linked to each of its nodes.
 * A lone node's latency needs a link to lie on, so where it counts every router is a switch.
 */
final class Anynet {
    private static final Pattern LINE = Pattern.compile("(?im)^\\h*(router|node)\\h+[0-9]+\\h+(router|node)\\h+[0-9]");
    private static final Pattern PART = Pattern.compile("(?i)\\b(router|node) [0-9]");

    private record AnynetNode(boolean isRouter, int id) {
        @Override
        public String toString() {
            return (isRouter ? "router " : "node ") + id;
        }
    }

    /** That the line of a subject names another router or node. */
    private record Mention(AnynetNode subject, AnynetNode other) {
        Mention reversed() {
            return new Mention(other, subject);
        }
    }

    private final NetworkFile file;
    private final Map<Integer, Integer> routerOfNode = new HashMap<>();
    private final SortedMap<Integer, List<Integer>> nodesOfRouter = new TreeMap<>();
    private final Map<Mention, Integer> latencies = new LinkedHashMap<>();
    private final Set<Mention> repeats = new LinkedHashSet<>();
    private boolean allRoutersAreSwitches;

    private Anynet(NetworkFile file) {
        this.file = file;
    }

    static boolean recognises(String text) {
        return LINE.matcher(text).find();
    }

    static Network read(NetworkFile file) {
        Anynet anynet = new Anynet(file);
        List<String> lines = file.text().lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            Csv.CsvRow row = new Csv.CsvRow(
                    i + 1,
                    CellSplitter.words(CellSplitter.withoutComment(lines.get(i)).replaceAll("[,;]", " ")));
            if (anynet.nodesOfRouter.isEmpty()
                    && !row.cells().isEmpty()
                    && !PART.matcher(row.toString()).find()) {
                file.notes().accept(row.skipped(file.path()));
            } else {
                row.within(file.path(), () -> anynet.addLine(row.cells()));
            }
        }
        return anynet.build();
    }

    /** Each terminal gets a router of its own, so that every latency lies between routers, where BookSim honours it. */
    static String write(Network network) {
        if (IntStream.range(0, network.channels()).anyMatch(c -> network.lane(c) > 0 || network.opposite(c) < 0)) {
            throw new InputException(
                    "anynet has no one-way or parallel links, and " + network + " has some: write .edges or .graphml");
        }
        StringBuilder text = new StringBuilder();
        for (int node = 0; node < network.nodes(); node++) {
            text.append("router " + node + (network.isTerminal(node) ? " node " + node : ""));
            for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
                int cycles = network.figures(channel).cycles();
                if (cycles != UNSTATED) {
                    text.append(" router " + network.to(channel) + " " + cycles);
                } else if (network.to(channel) > node) {
                    text.append(" router " + network.to(channel));
                }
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
                continue;
            }
            join(subject, part);
            int latency = UNSTATED;
            if (next < words.size() && FigureParser.isBare(words.get(next))) {
                String what = "the latency from " + subject + " to " + part;
                latency = FigureParser.latency(what, words.get(next++), FigureUse.CYCLES)
                        .cycles();
            }
            Mention mention = new Mention(subject, part);
            if (subject.isRouter() && part.isRouter()) {
                if (latencies.put(mention, latency) != null) {
                    repeats.add(mention);
                }
            } else if (latency != UNSTATED || !latencies.containsKey(mention)) {
                latencies.put(mention, latency);
                latencies.put(mention.reversed(), latency);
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
                throw new InputException(one + " is linked to itself: remove that self-loop");
            }
            nodesOf(one.id());
            nodesOf(other.id());
        } else if (one.isRouter()) {
            attach(other.id(), one.id());
        } else if (other.isRouter()) {
            attach(one.id(), other.id());
        } else {
            throw new InputException(one + " is joined to " + other + ": join each to a router");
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

    private Network build() {
        latencies.keySet().stream()
                .filter(mention -> latencies.getOrDefault(mention, UNSTATED) > 1 && isWithinTerminal(mention))
                .findFirst()
                .ifPresent(this::handleLoneNodesLatency);
        repeats.stream()
                .findFirst()
                .ifPresent(repeat -> file.note(repeat.subject() + " names " + repeat.other()
                        + " twice; it is counted once, with the latency of the last mention, as in BookSim"));
        NamedNetworkBuilder builder = new NamedNetworkBuilder(file);
        nodesOfRouter.forEach((router, nodes) ->
                builder.add(name(new AnynetNode(true, router)), allRoutersAreSwitches || nodes.size() != 1));
        latencies.keySet().stream()
                .filter(mention -> !isWithinTerminal(mention))
                .forEach(mention -> {
                    connect(builder, mention);
                    if (!latencies.containsKey(mention.reversed())) {
                        connect(builder, mention.reversed());
                    }
                });
        return builder.build();
    }

    private void handleLoneNodesLatency(Mention mention) {
        String latency = "the latency from " + mention.subject() + " to " + mention.other();
        allRoutersAreSwitches = file.use() == FigureUse.CYCLES || file.use() == FigureUse.DESCRIPTION;
        file.note(
                allRoutersAreSwitches
                        ? latency
                                + " needs a link of its own, so every router is a switch with a link to each of its nodes"
                        : "ignored " + latency
                                + " and any like it: a router with one node is that terminal unless cycles are counted");
    }

    private boolean isWithinTerminal(Mention mention) {
        return name(mention.subject()).equals(name(mention.other()));
    }

    private void connect(NamedNetworkBuilder builder, Mention mention) {
        ChannelFigures figures = new ChannelFigures(UNSTATED, UNSTATED, latencies.getOrDefault(mention, UNSTATED));
        builder.connect(name(mention.subject()), name(mention.other()), 1, true, figures);
    }

    private String name(AnynetNode part) {
        if (!part.isRouter()) {
            return Integer.toString(part.id());
        }
        List<Integer> nodes = nodesOf(part.id());
        return nodes.size() == 1 && !allRoutersAreSwitches ? nodes.get(0).toString() : "r" + part.id();
    }
}
