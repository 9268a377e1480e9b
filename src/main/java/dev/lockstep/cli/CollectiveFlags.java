package dev.lockstep.cli;

import dev.lockstep.workflow.CollectiveOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The mixin for the parameters of a collective. */
final class CollectiveFlags {
    @Spec
    CommandSpec spec = CommandSpec.create();

    private @Nullable List<String> senders;
    private @Nullable List<String> receivers;

    @Option(names = "--root", order = 20, paramLabel = "NODE", description = "The root (default: the first terminal).")
    @Nullable
    String root;

    @Option(
            names = "--senders",
            order = 21,
            paramLabel = "NODES",
            description = "Who sends, as in 0-3,8 or gpu0-gpu3 (default: every terminal).")
    void senders(List<String> typed) {
        senders = joined("--senders", typed);
    }

    @Option(
            names = "--receivers",
            order = 22,
            paramLabel = "NODES",
            description = "Who receives (default: every terminal).")
    void receivers(List<String> typed) {
        receivers = joined("--receivers", typed);
    }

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

    /** Takes all the lists that an option has been given so far. */
    private @Nullable List<String> joined(String option, List<String> lists) {
        if (lists.size() == 2) {
            Output.note(spec, option + " is given more than once, so its lists are joined");
        }
        return lists.isEmpty() ? null : lists;
    }
}
