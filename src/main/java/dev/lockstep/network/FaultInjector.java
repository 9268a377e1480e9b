package dev.lockstep.network;

import dev.lockstep.input.InputException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes failed links and nodes out of a network. What is left keeps its names, and its label says what failed. */
public final class FaultInjector {
    private static final Pattern SEPARATOR = Pattern.compile("\\s*(<->|->|--|[-–,:/]|\\s)\\s*");

    private record NamedLink(int from, int to, boolean oneWay) {}

    private final Network network;
    private final BitSet lostChannels = new BitSet();
    private final BitSet lostNodes = new BitSet();
    private final List<String> failures = new ArrayList<>();

    private FaultInjector(Network network) {
        this.network = network;
    }

    /**
     * A link is two names joined by a hyphen, a comma or a colon, and {@code a->b} is one direction alone. Each mention
     * fails one of several parallel links. A failed node takes its channels with it.
     */
    public static Network apply(Network network, List<String> links, List<String> nodes) {
        if (links.isEmpty() && nodes.isEmpty()) {
            return network;
        }
        FaultInjector faults = new FaultInjector(network);
        links.stream().flatMap(faults::listed).forEach(faults::failLink);
        nodes.stream().distinct().forEach(faults::failNode);
        return faults.remainder();
    }

    /** Commas separate links, as in {@code 0-1,2-3}, unless the whole is one link, as {@code 0,1} is. */
    private Stream<String> listed(String typed) {
        List<String> parts = List.of(typed.strip().split("\\s*,\\s*", -1));
        boolean isList = parts.stream().allMatch(part -> SEPARATOR.matcher(part).find())
                && SEPARATOR.matcher(typed).results().noneMatch(separator -> knownEnds(typed, separator) == 2);
        return isList ? parts.stream() : Stream.of(typed);
    }

    private void failLink(String typed) {
        NamedLink link = parse(typed.strip());
        String from = network.name(link.from());
        String to = network.name(link.to());
        boolean found = failLane(link.from(), link.to());
        if (!link.oneWay()) {
            found |= failLane(link.to(), link.from());
        }
        if (!found) {
            throw new InputException(
                    network.lanes(link.from(), link.to()) > 0
                            ? "link " + typed
                                    + " is failed more often than it exists: name it once for each parallel link"
                            : network + " has no link from '" + from + "' to '" + to + "': name two neighbours");
        }
        int lanes = network.lanes(link.from(), link.to());
        failures.add("link " + from + (link.oneWay() ? "->" : "-") + to + (lanes > 1 ? " (1 of " + lanes + ")" : ""));
    }

    private boolean failLane(int from, int to) {
        int first = network.channel(from, to);
        int lane = first < 0 ? 0 : lostChannels.nextClearBit(first) - first;
        if (lane >= network.lanes(from, to)) {
            return false;
        }
        lostChannels.set(first + lane);
        return true;
    }

    private void failNode(String name) {
        lostNodes.set(network.node(name));
        failures.add("node " + name);
    }

    /** Names may hold hyphens themselves, so the separator is the one with a known node on either side. */
    private NamedLink parse(String typed) {
        List<MatchResult> separators = SEPARATOR.matcher(typed).results().toList();
        if (separators.isEmpty()) {
            throw new InputException("'" + typed + "' is no link: join its two nodes with a hyphen, as in 0-1");
        }
        MatchResult separator = separators.get(0);
        for (MatchResult other : separators) {
            if (knownEnds(typed, other) > knownEnds(typed, separator)) {
                separator = other;
            }
        }
        return new NamedLink(
                network.node(typed.substring(0, separator.start())),
                network.node(typed.substring(separator.end())),
                separator.group(1).equals("->"));
    }

    private int knownEnds(String typed, MatchResult separator) {
        return (network.find(typed.substring(0, separator.start())) < 0 ? 0 : 1)
                + (network.find(typed.substring(separator.end())) < 0 ? 0 : 1);
    }

    private Network remainder() {
        NetworkBuilder builder = new NetworkBuilder(network + " without " + String.join(" and ", failures));
        int[] handles = new int[network.nodes()];
        for (int node = lostNodes.nextClearBit(0); node < network.nodes(); node = lostNodes.nextClearBit(node + 1)) {
            String name = network.name(node);
            handles[node] = network.isTerminal(node) ? builder.addTerminal(name) : builder.addSwitch(name);
        }
        for (int channel = 0; channel < network.channels(); channel++) {
            int from = network.from(channel);
            int to = network.to(channel);
            if (!lostChannels.get(channel) && !lostNodes.get(from) && !lostNodes.get(to)) {
                builder.addChannel(handles[from], handles[to], network.figures(channel));
            }
        }
        return builder.build();
    }
}
