package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Makes a collective on a network from names as users type them, and refuses options that do not fit it. */
public final class CollectiveBuilder {
    public static final int MAX_CHUNKS = 4_096;

    private final Network network;
    private final Kind kind;
    private final int shift;
    private final String label;
    private final Map<Pair, Pair> listed = new TreeMap<>(Pair.ORDER);

    /** The terminals that run it, by rank. */
    private final List<Integer> ranks;

    private @Nullable Integer root;
    private @Nullable List<Integer> senders;
    private @Nullable List<Integer> receivers;
    private @Nullable List<Integer> blocks;
    private int chunks = 1;
    private boolean chunksGiven;
    private long bytes;

    /** Starts from a name such as {@code alltoall}, {@code OAB}, {@code shift:3} or {@code halo:4x4}, on all terminals. */
    public CollectiveBuilder(Network network, String name) {
        this(network, name, IntStream.range(0, network.terminals()).boxed().toList());
    }

    /** The same within a group of terminals, by rank. The first is the root. */
    public CollectiveBuilder(Network network, String name, List<Integer> group) {
        ranks = group;
        this.network = network;
        String[] parts = name.split(":", 2);
        boolean halo = Halo.isNamed(parts[0]);
        kind = halo ? Kind.PAIRS : Kind.parse(parts[0]);
        label = halo ? name : "";
        if (kind == Kind.SHIFT && parts.length == 1) {
            throw new InputException("shift needs a distance: write it as in shift:1");
        }
        if (halo) {
            addHalo(Halo.grid(parts[0], parts.length == 2 ? parts[1].strip() : "", ranks.size()));
        } else if (kind != Kind.SHIFT && parts.length == 2) {
            throw new InputException("'" + name + "' has a parameter that " + Names.of(kind) + " does not take: drop ':"
                    + parts[1] + "'");
        }
        shift = kind == Kind.SHIFT ? Names.number("the Q of shift:Q", parts[1], -1_000_000, 1_000_000) : 0;
    }

    private void addHalo(Network grid) {
        for (int channel = 0; channel < grid.channels(); channel++) {
            Pair pair = new Pair(ranks.get(grid.from(channel)), ranks.get(grid.to(channel)), 1);
            listed.put(pair, pair);
        }
    }

    public Kind kind() {
        return kind;
    }

    public boolean hasPairs() {
        return !listed.isEmpty();
    }

    public CollectiveBuilder root(String name) {
        require(kind.fromRoot() || kind.toRoot(), "a root");
        root = terminal(name);
        return this;
    }

    public CollectiveBuilder senders(List<String> names) {
        require(!kind.fromRoot() && !kind.listsPairs(), "senders");
        senders = terminals("senders", names);
        return this;
    }

    public CollectiveBuilder receivers(List<String> names) {
        require(!kind.toRoot() && !kind.listsPairs(), "receivers");
        receivers = terminals("receivers", names);
        return this;
    }

    /** Gives an allreduce one block for each of these receivers only. */
    public CollectiveBuilder blocks(List<String> names) {
        require(kind == Kind.ALLREDUCE, "blocks");
        blocks = terminals("blocks", names);
        return this;
    }

    public CollectiveBuilder chunks(int pieces) {
        chunks = Names.number("chunks", Integer.toString(pieces), 1, MAX_CHUNKS);
        chunksGiven = true;
        return this;
    }

    /** Gives the collective a size. Unless the chunks are given too, the search chooses them. */
    public CollectiveBuilder bytes(long size) {
        bytes = size;
        return this;
    }

    /** Adds traffic to {@code pairs}. Counts for the same two terminals add up; a terminal needs no send to itself. */
    public CollectiveBuilder pair(String sender, String receiver, int count) {
        require(kind == Kind.PAIRS, "pairs");
        Names.number("a count", Integer.toString(count), 0, Limit.DELIVERIES.max());
        int from = terminal(sender);
        int to = terminal(receiver);
        if (from != to && count > 0) {
            Pair pair = new Pair(from, to, count);
            Limit.DELIVERIES.check("pairs", listed.merge(pair, pair, Pair::plus).count());
        }
        return this;
    }

    /**
     * Adds a message with a size of its own to {@code pairs}, in place of counts. Messages between the same two terminals
     * become one. Unless a size is given, the collective's is the most that a terminal sends or receives.
     */
    public CollectiveBuilder message(String sender, String receiver, BigFraction size) {
        require(kind == Kind.PAIRS, "pairs");
        Pair pair = new Pair(terminal(sender), terminal(receiver), 1, size);
        if (pair.sender() != pair.receiver() && pair.hasBytes()) {
            listed.merge(pair, pair, Pair::plus);
            Limit.DELIVERIES.check("the traffic up to here", listed.size());
        }
        return this;
    }

    public Collective build() {
        List<Integer> everyone = ranks.stream().sorted().toList();
        List<Integer> from = senders == null ? everyone : senders;
        List<Integer> to = receivers == null ? everyone : receivers;
        List<Integer> rootAlone = List.of(root == null ? ranks.get(0) : root);
        List<Pair> pairs = pairs();
        if (pairs.stream().map(Pair::hasBytes).distinct().count() > 1) {
            throw new InputException("some pairs have bytes and others a count: give all of them the one or the other");
        }
        if (kind.fromRoot()) {
            from = rootAlone;
        } else if (kind.toRoot()) {
            to = rootAlone;
        } else if (kind.listsPairs()) {
            from = pairs.stream().map(Pair::sender).distinct().sorted().toList();
            to = pairs.stream().map(Pair::receiver).distinct().sorted().toList();
        }
        if (blocks != null && !to.containsAll(blocks)) {
            throw new InputException("blocks names a terminal that is no receiver: list receivers only");
        }
        List<Integer> owners = kind.payload() != Kind.Payload.SUM ? List.of() : blocks == null ? to : blocks;

        long size = bytes > 0 ? bytes : sizeOfMessages(pairs);
        boolean keepsShift = kind != Kind.SHIFT || ranks.size() == network.terminals();
        Collective collective = new Collective(
                        keepsShift ? kind : Kind.PAIRS,
                        from,
                        to,
                        chunks,
                        keepsShift ? shift : 0,
                        pairs,
                        owners,
                        size,
                        size > 0 && !chunksGiven)
                .labelled(label);
        Limit.DELIVERIES.check(Names.of(kind) + " on " + network, collective.deliveries());
        return collective;
    }

    private List<Pair> pairs() {
        List<Pair> pairs = new ArrayList<>(listed.values());
        for (int rank = 0; shift % ranks.size() != 0 && rank < ranks.size(); rank++) {
            pairs.add(new Pair(ranks.get(rank), ranks.get(Math.floorMod(rank + shift, ranks.size())), 1));
        }
        pairs.sort(Pair.ORDER);
        return pairs;
    }

    private static long sizeOfMessages(List<Pair> pairs) {
        double largest = Collective.largestBuffer(pairs);
        if (largest > Quantities.MAX_BYTES) {
            throw new InputException("a terminal sends or receives more than "
                    + Quantities.formatBytes(Quantities.MAX_BYTES) + ": use smaller messages");
        }
        return (long) Math.ceil(largest);
    }

    private void require(boolean fits, String option) {
        if (!fits) {
            throw new InputException((label.isEmpty() ? Names.of(kind) : label) + " does not take " + option
                    + ": drop that option or choose another collective");
        }
    }

    private List<Integer> terminals(String option, List<String> names) {
        if (names.isEmpty()) {
            throw new InputException("the list of " + option + " is empty: name at least one terminal");
        }
        return names.stream().map(this::terminal).distinct().sorted().toList();
    }

    private int terminal(String name) {
        return terminal(network, name);
    }

    /** The terminal of a name. A switch is refused. */
    static int terminal(Network network, String name) {
        int node = network.node(name);
        if (!network.isTerminal(node)) {
            throw new InputException("'" + name + "' is a switch, which only forwards: name a terminal");
        }
        return node;
    }
}
