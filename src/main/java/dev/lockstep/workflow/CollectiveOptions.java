package dev.lockstep.workflow;

import dev.lockstep.format.schedule.CollectiveLoader;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a collective as typed; null where none was.
 *
 * @param senders names, lists and ranges, such as {@code 0-3,8}
 * @param bytes the {@code --size}, or 0
 */
public record CollectiveOptions(
        @Nullable String root,
        @Nullable List<String> senders,
        @Nullable List<String> receivers,
        @Nullable Integer chunks,
        long bytes) {
    public static final CollectiveOptions NONE = new CollectiveOptions(null, null, null, null, 0);

    public CollectiveOptions withRoot(String node) {
        return new CollectiveOptions(node, senders, receivers, chunks, bytes);
    }

    public CollectiveOptions withSenders(List<String> nodes) {
        return new CollectiveOptions(root, nodes, receivers, chunks, bytes);
    }

    public CollectiveOptions withReceivers(List<String> nodes) {
        return new CollectiveOptions(root, senders, nodes, chunks, bytes);
    }

    public CollectiveOptions withChunks(int pieces) {
        return new CollectiveOptions(root, senders, receivers, pieces, bytes);
    }

    public CollectiveOptions withBytes(long size) {
        return new CollectiveOptions(root, senders, receivers, chunks, size);
    }

    /** The collective of that name, such as {@code alltoall} or {@code pairs:FILE}, with these parameters. */
    public Collective build(Network network, String name) {
        CollectiveBuilder builder = CollectiveLoader.builder(network, name).bytes(bytes);
        if (root != null) {
            builder.root(root);
        }
        if (senders != null) {
            builder.senders(TerminalList.expand(network, senders));
        }
        if (receivers != null) {
            builder.receivers(TerminalList.expand(network, receivers));
        }
        if (chunks != null) {
            builder.chunks(chunks);
        }
        return builder.build();
    }
}
