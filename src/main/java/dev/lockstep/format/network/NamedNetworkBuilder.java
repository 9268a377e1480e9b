package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import java.math.BigInteger;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The nodes and links that a network file lists, under the rules that all formats share: terminals are ranked by number
 * if every name is an integer and otherwise by first appearance, and a link listed again counts once.
 */
final class NamedNetworkBuilder {
    private record NamedEndpoints(String from, String to) {}

    private final String label;
    private final Set<String> nodes = new LinkedHashSet<>();
    private final Set<String> switches = new LinkedHashSet<>();
    private final Map<NamedEndpoints, Integer> capacities = new LinkedHashMap<>();
    private final Set<String> repeats = new LinkedHashSet<>();
    private long channels;

    NamedNetworkBuilder(String label) {
        this.label = label;
    }

    /** Reads a number of parallel links. An empty cell means one. */
    static int capacity(String typed) {
        return typed.isEmpty()
                ? 1
                : Names.number(
                        "a capacity (the number of parallel links)",
                        Csv.plainDigits(typed),
                        1,
                        NetworkBuilder.MAX_LANES);
    }

    void add(String name, boolean isSwitch) {
        if (name.isBlank() || name.chars().anyMatch(Character::isISOControl)) {
            throw new InputException("a node's name is empty or holds a control character: give it a plain name");
        }
        nodes.add(name);
        Limit.NODES.check("the network", nodes.size());
        if (isSwitch) {
            switches.add(name);
        }
    }

    /** Adds so many parallel links, or one-way channels. */
    void connect(String from, String to, int capacity, boolean oneWay) {
        if (from.equals(to)) {
            throw new InputException("node '" + from + "' is linked to itself: remove that self-loop");
        }
        add(from, false);
        add(to, false);
        boolean repeated = addChannels(new NamedEndpoints(from, to), capacity);
        if (!oneWay) {
            repeated |= addChannels(new NamedEndpoints(to, from), capacity);
        }
        if (repeated) {
            repeats.add(from + (oneWay ? "->" : "-") + to);
        }
    }

    Network build(Consumer<String> notes) {
        if (capacities.isEmpty()) {
            throw new InputException(label + " lists no links: a network needs one or more");
        }
        NetworkBuilder builder = new NetworkBuilder(label);
        ranked().forEach(builder::addTerminal);
        switches.forEach(builder::addSwitch);
        capacities.forEach((ends, capacity) -> {
            for (int lane = 0; lane < capacity; lane++) {
                builder.addChannel(builder.handle(ends.from()), builder.handle(ends.to()));
            }
        });
        if (!repeats.isEmpty()) {
            String first = repeats.iterator().next();
            notes.accept(label + ": link " + first
                    + (repeats.size() == 1 ? " is" : " and " + (repeats.size() - 1) + " more are")
                    + " listed twice or in both directions and counted once; only a capacity makes parallel links");
        }
        noteLookalikes(notes);
        noteIdleSwitch(notes);
        return builder.build();
    }

    /** Names that differ only in case, or in how an accent is encoded, are more often a typo than two nodes. */
    private void noteLookalikes(Consumer<String> notes) {
        Map<String, String> seen = new HashMap<>();
        for (String name : nodes) {
            String other = seen.putIfAbsent(Names.fold(Normalizer.normalize(name, Normalizer.Form.NFKC)), name);
            if (other != null) {
                notes.accept(label + ": '" + other + "' and '" + name
                        + "' are two nodes; if they are one, spell them alike");
                return;
            }
        }
    }

    private void noteIdleSwitch(Consumer<String> notes) {
        Set<String> idle = new LinkedHashSet<>(switches);
        for (NamedEndpoints ends : capacities.keySet()) {
            idle.remove(ends.from());
            idle.remove(ends.to());
        }
        if (!idle.isEmpty()) {
            notes.accept(label + ": the switch '" + idle.iterator().next() + "' has no link; check its spelling");
        }
    }

    /** Returns whether they were there already. */
    private boolean addChannels(NamedEndpoints ends, int capacity) {
        Integer before = capacities.putIfAbsent(ends, capacity);
        if (before == null) {
            channels += capacity;
            Limit.CHANNELS.check("the network", (double) channels);
        } else if (before != capacity) {
            throw new InputException("the link from '" + ends.from() + "' to '" + ends.to() + "' is listed twice, with"
                    + " capacities " + before + " and " + capacity + ": list it once, or each direction as one-way");
        }
        return before != null;
    }

    private List<String> ranked() {
        List<String> terminals = new ArrayList<>(nodes);
        terminals.removeAll(switches);
        if (terminals.stream().allMatch(CellSplitter::isInteger)) {
            terminals.sort(Comparator.comparing(BigInteger::new));
        }
        return terminals;
    }
}
