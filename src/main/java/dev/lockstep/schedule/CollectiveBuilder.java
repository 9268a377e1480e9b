package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective.Pair;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a collective on a network from names as users type them, and refuses options that do not fit it. */
public final class CollectiveBuilder {
    public static final int MAX_CHUNKS = 4_096;

    private final Network network;
    private final Kind kind;
    private final int shift;
    private final Map<List<Integer>, Integer> counts = new TreeMap<>(
            Comparator.<List<Integer>, Integer>comparing(ends -> ends.get(0)).thenComparing(ends -> ends.get(1)));
    private @Nullable Integer root;
    private @Nullable List<Integer> senders;
    private @Nullable List<Integer> receivers;
    private @Nullable List<Integer> blocks;
    private int chunks = 1;
    private boolean chunksGiven;
    private long bytes;

    /** Starts from a name such as {@code alltoall}, {@code OAB} or {@code shift:3}. */
    public CollectiveBuilder(Network network, String name) {
        this.network = network;
        String[] parts = name.split(":", 2);
        kind = Kind.parse(parts[0]);
        if (kind == Kind.SHIFT && parts.length == 1) {
            throw new InputException("shift needs a distance: write it as in shift:1");
        }
        if (kind != Kind.SHIFT && parts.length == 2) {
            throw new InputException("'" + name + "' has a parameter that " + Names.of(kind) + " does not take: drop ':"
                    + parts[1] + "'");
        }
        shift = kind == Kind.SHIFT ? Names.number("the Q of shift:Q", parts[1], -1_000_000, 1_000_000) : 0;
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
            Limit.DELIVERIES.check("pairs", counts.merge(List.of(from, to), count, Integer::sum));
        }
        return this;
    }

    public Collective build() {
        List<Integer> everyone = IntStream.range(0, network.terminals()).boxed().toList();
        List<Integer> from = senders == null ? everyone : senders;
        List<Integer> to = receivers == null ? everyone : receivers;
        List<Integer> rootAlone = List.of(root == null ? 0 : root);
        List<Pair> pairs = pairs();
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
        double deliveries =
                kind.listsPairs() ? pairs.stream().mapToDouble(Pair::count).sum() : (double) from.size() * to.size();
        Limit.DELIVERIES.check(Names.of(kind) + " on " + network, deliveries * chunks);
        return new Collective(kind, from, to, chunks, shift, pairs, owners, bytes, bytes > 0 && !chunksGiven);
    }

    private List<Pair> pairs() {
        List<Pair> pairs = new ArrayList<>();
        counts.forEach((ends, count) -> pairs.add(new Pair(ends.get(0), ends.get(1), count)));
        int ranks = network.terminals();
        for (int rank = 0; shift % ranks != 0 && rank < ranks; rank++) {
            pairs.add(new Pair(rank, Math.floorMod(rank + shift, ranks), 1));
        }
        return pairs;
    }

    private void require(boolean fits, String option) {
        if (!fits) {
            throw new InputException(
                    Names.of(kind) + " does not take " + option + ": drop that option or choose another collective");
        }
    }

    private List<Integer> terminals(String option, List<String> names) {
        if (names.isEmpty()) {
            throw new InputException("the list of " + option + " is empty: name at least one terminal");
        }
        return names.stream().map(this::terminal).distinct().sorted().toList();
    }

    private int terminal(String name) {
        int node = network.node(name);
        if (!network.isTerminal(node)) {
            throw new InputException("'" + name + "' is a switch, which only forwards: name a terminal");
        }
        return node;
    }
}
