package dev.lockstep.workflow;

import dev.lockstep.format.schedule.CollectiveLoader;
import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.network.TerminalList;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.CollectiveExpression;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Placements;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a collective as typed; null where none was.
 *
 * @param senders names, lists and ranges, such as {@code 0-3,8}
 * @param bytes the {@code --size}, or 0
 * @param placement by rank, the name of its terminal; empty for ranks in order
 */
public record CollectiveOptions(
        @Nullable String root,
        @Nullable List<String> senders,
        @Nullable List<String> receivers,
        @Nullable Integer chunks,
        long bytes,
        List<String> placement) {
    public static final CollectiveOptions NONE = new CollectiveOptions(null, null, null, null, 0);

    public CollectiveOptions(
            @Nullable String root,
            @Nullable List<String> senders,
            @Nullable List<String> receivers,
            @Nullable Integer chunks,
            long bytes) {
        this(root, senders, receivers, chunks, bytes, List.of());
    }

    public CollectiveOptions withRoot(String node) {
        return new CollectiveOptions(node, senders, receivers, chunks, bytes, placement);
    }

    public CollectiveOptions withSenders(List<String> nodes) {
        return new CollectiveOptions(root, nodes, receivers, chunks, bytes, placement);
    }

    public CollectiveOptions withReceivers(List<String> nodes) {
        return new CollectiveOptions(root, senders, nodes, chunks, bytes, placement);
    }

    public CollectiveOptions withChunks(int pieces) {
        return new CollectiveOptions(root, senders, receivers, pieces, bytes, placement);
    }

    public CollectiveOptions withBytes(long size) {
        return new CollectiveOptions(root, senders, receivers, chunks, size, placement);
    }

    /** The collective of that name, such as {@code alltoall} or {@code pairs:FILE}, with these parameters. */
    CollectiveOptions withPlacement(List<String> terminals) {
        return new CollectiveOptions(root, senders, receivers, chunks, bytes, terminals);
    }

    /**
     * The collective as typed, such as {@code alltoall}, {@code pairs:FILE} or {@code allreduce@stride:8+alltoall@block:8}.
     * In a sum, the root, senders and receivers go to the parts without groups that take them.
     */
    public Collective build(Network network, String typed) {
        CollectiveExpression expression = CollectiveExpression.parse(typed);
        Set<String> used = new HashSet<>();
        Collective collective = expression.build(network, bytes, (term, group) -> {
            CollectiveBuilder builder = CollectiveLoader.builder(network, term, group);
            if (term.groups() == null) {
                addTerminals(builder, network, expression.isPlain(), used);
            }
            return chunks == null ? builder : builder.chunks(chunks);
        });
        requireUsed("--root", root, used, expression);
        requireUsed("--senders", senders, used, expression);
        requireUsed("--receivers", receivers, used, expression);
        return placement.isEmpty() ? collective : collective.placed(Placements.ofNames(network, placement));
    }

    /** A collective that stands alone refuses what it does not take. */
    private void addTerminals(CollectiveBuilder builder, Network network, boolean alone, Set<String> used) {
        Kind kind = builder.kind();
        if (root != null && (alone || kind.fromRoot() || kind.toRoot())) {
            builder.root(root);
            used.add("--root");
        }
        if (senders != null && (alone || !(kind.fromRoot() || kind.listsPairs()))) {
            builder.senders(TerminalList.expand(network, senders));
            used.add("--senders");
        }
        if (receivers != null && (alone || !(kind.toRoot() || kind.listsPairs()))) {
            builder.receivers(TerminalList.expand(network, receivers));
            used.add("--receivers");
        }
    }

    private static void requireUsed(
            String flag, @Nullable Object value, Set<String> used, CollectiveExpression expression) {
        if (value != null && !used.contains(flag)) {
            throw new InputException("no part of " + expression + " takes " + flag
                    + ", since groups name their own terminals and have the first as their root: drop it");
        }
    }
}
