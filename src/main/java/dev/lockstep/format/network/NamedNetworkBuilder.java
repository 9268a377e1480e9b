package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.network.ChannelFigures;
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

/**
 * The nodes and links that a network file lists, under the rules that all formats share: terminals are ranked by number
 * if every name is an integer and otherwise by first appearance, and a link listed again counts once.
 */
final class NamedNetworkBuilder {
    private record NamedEndpoints(String from, String to) {}

    /** So many parallel channels, each with these figures. */
    private record ChannelBundle(int capacity, ChannelFigures figures) {}

    private final NetworkFile file;
    private final boolean exported;
    private final FigureParser parser;
    private final Set<String> ignored = new LinkedHashSet<>();
    private final Set<String> disagreements = new LinkedHashSet<>();
    private final Set<String> nodes = new LinkedHashSet<>();
    private final Set<String> switches = new LinkedHashSet<>();
    private final Map<NamedEndpoints, ChannelBundle> bundles = new LinkedHashMap<>();
    private final Set<String> repeats = new LinkedHashSet<>();
    private final Set<String> looped = new LinkedHashSet<>();
    private long channels;

    /** For a format that people type, where a self-loop or two listings that disagree are likely to be slips. */
    NamedNetworkBuilder(NetworkFile file) {
        this(file, false);
    }

    private NamedNetworkBuilder(NetworkFile file, boolean exported) {
        this.file = file;
        this.exported = exported;
        parser = new FigureParser(file.use());
    }

    /** For a format that programs write. A self-loop is left out, and of a repeated link the fastest counts. */
    static NamedNetworkBuilder forExported(NetworkFile file) {
        return new NamedNetworkBuilder(file, true);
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

    /** Remembers a column or attribute that was not read, for a note. */
    void ignore(String name) {
        ignored.add(name);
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

    /** Adds a link as a file describes it. It is one-way if the file directs it and its attributes do not say otherwise. */
    void connect(String from, String to, LinkAttributes attributes, boolean directed) {
        boolean oneWay = attributes.isOneWay(directed);
        String link = name(from, to, oneWay);
        int capacity;
        try {
            capacity = capacity(attributes.capacity());
        } catch (InputException e) {
            throw new InputException(
                    "link " + link + ": " + e.getMessage()
                            + ": give a bandwidth its unit, as in 50GB/s, and call a weight 'weight' in a header",
                    e);
        }
        connect(from, to, capacity, oneWay, parser.parse(link, attributes.bandwidth(), attributes.latency()));
    }

    /** Adds so many parallel links, or one-way channels, each with the figures. */
    void connect(String from, String to, int capacity, boolean oneWay, ChannelFigures figures) {
        if (from.equals(to)) {
            if (!exported) {
                throw new InputException("node '" + from + "' is linked to itself: remove that self-loop");
            }
            looped.add(from);
            return;
        }
        add(from, false);
        add(to, false);
        boolean repeated = addChannels(new NamedEndpoints(from, to), new ChannelBundle(capacity, figures));
        if (!oneWay) {
            repeated |= addChannels(new NamedEndpoints(to, from), new ChannelBundle(capacity, figures));
        }
        if (repeated) {
            repeats.add(name(from, to, oneWay));
        }
    }

    Network build() {
        if (bundles.isEmpty()) {
            throw new InputException(file + " lists no links: a network needs one or more");
        }
        NetworkBuilder builder = new NetworkBuilder(file.toString());
        ranked().forEach(builder::addTerminal);
        switches.forEach(builder::addSwitch);
        bundles.forEach((ends, bundle) -> {
            for (int lane = 0; lane < bundle.capacity(); lane++) {
                builder.addChannel(builder.handle(ends.from()), builder.handle(ends.to()), bundle.figures());
            }
        });
        if (!ignored.isEmpty()) {
            file.note("ignored " + String.join(", ", ignored)
                    + "; what is read of a link is its capacity, direction, bandwidth and latency");
        }
        parser.notes().forEach(file::note);
        if (!looped.isEmpty()) {
            file.note("left out each link from a node to itself, as at '"
                    + looped.iterator().next() + "'");
        }
        if (!repeats.isEmpty()) {
            String first = repeats.iterator().next();
            file.note("link " + first
                    + (repeats.size() == 1 ? " is" : " and " + (repeats.size() - 1) + " more are")
                    + " listed twice or in both directions and counted once; only a capacity makes parallel links"
                    + (disagreements.isEmpty()
                            ? ""
                            : ". Where the listings differ, as for "
                                    + disagreements.iterator().next()
                                    + ", the first with the highest bandwidth was kept"));
        }
        noteLookalikes();
        noteIdleSwitch();
        return builder.build();
    }

    /** Names that differ only in case, or in how an accent is encoded, are more often a typo than two nodes. */
    private void noteLookalikes() {
        Map<String, String> seen = new HashMap<>();
        for (String name : nodes) {
            String other = seen.putIfAbsent(Names.fold(Normalizer.normalize(name, Normalizer.Form.NFKC)), name);
            if (other != null) {
                file.note("'" + other + "' and '" + name + "' are two nodes; if they are one, spell them alike");
                return;
            }
        }
    }

    private void noteIdleSwitch() {
        Set<String> idle = new LinkedHashSet<>(switches);
        for (NamedEndpoints ends : bundles.keySet()) {
            idle.remove(ends.from());
            idle.remove(ends.to());
        }
        if (!idle.isEmpty()) {
            file.note("the switch '" + idle.iterator().next() + "' has no link; check its spelling");
        }
    }

    /** Returns whether they were there already. */
    private boolean addChannels(NamedEndpoints ends, ChannelBundle bundle) {
        ChannelBundle before = bundles.putIfAbsent(ends, bundle);
        if (before == null) {
            channels += bundle.capacity();
            Limit.CHANNELS.check("the network", (double) channels);
            return false;
        }
        if (before.capacity() != bundle.capacity()) {
            throw listedTwice(ends, "capacities " + before.capacity() + " and " + bundle.capacity());
        }
        ChannelFigures earlier = before.figures().over(bundle.figures());
        ChannelFigures later = bundle.figures().over(before.figures());
        if (!earlier.equals(later)) {
            if (!exported
                    && (file.use() == FigureUse.BYTES
                            || earlier.picoseconds() != later.picoseconds()
                            || earlier.cycles() != later.cycles())) {
                throw listedTwice(ends, "different figures");
            }
            disagreements.add(name(ends.from(), ends.to(), false));
        }
        bundles.put(
                ends, new ChannelBundle(bundle.capacity(), later.bandwidth() > earlier.bandwidth() ? later : earlier));
        return true;
    }

    private static InputException listedTwice(NamedEndpoints ends, String difference) {
        return new InputException("the link from '" + ends.from() + "' to '" + ends.to() + "' is listed twice, with "
                + difference + ": list it once, or each direction as one-way");
    }

    private static String name(String from, String to, boolean oneWay) {
        return from + (oneWay ? "->" : "-") + to;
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
