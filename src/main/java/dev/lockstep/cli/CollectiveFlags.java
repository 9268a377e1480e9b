package dev.lockstep.cli;

import dev.lockstep.workflow.CollectiveOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin for the parameters of a collective. */
final class CollectiveFlags {
    @Option(names = "--root", order = 20, paramLabel = "NODE", description = "The root (default: the first terminal).")
    @Nullable
    String root;

    @Option(
            names = "--senders",
            order = 21,
            paramLabel = "NODES",
            description = "Who sends, as in 0-3,8 or gpu0-gpu3 (default: every terminal).")
    @Nullable
    List<String> senders;

    @Option(
            names = "--receivers",
            order = 22,
            paramLabel = "NODES",
            description = "Who receives (default: every terminal).")
    @Nullable
    List<String> receivers;

    @Option(
            names = "--chunks",
            order = 23,
            paramLabel = "C",
            description = "Split each chunk into C pieces (default: 1; with --size, the search chooses).")
    @Nullable
    Integer chunks;

    /** With a size in bytes, or 0. */
    CollectiveOptions options(long bytes) {
        return new CollectiveOptions(root, senders, receivers, chunks, bytes);
    }

    boolean given() {
        return !options(0).equals(CollectiveOptions.NONE);
    }
}
