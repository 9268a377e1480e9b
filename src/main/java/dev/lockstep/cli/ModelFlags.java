package dev.lockstep.cli;

import dev.lockstep.schedule.ModelOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin for the rules that a schedule must keep. It holds only what was typed, so a file can give the rest. */
final class ModelFlags {
    private ModelOptions given = ModelOptions.NONE;

    @Mixin
    RouterFlags router = new RouterFlags();

    ModelOptions options() {
        return given.over(router.options());
    }

    @Option(
            names = "--switching",
            order = 40,
            paramLabel = "MODE",
            completionCandidates = CompletionCandidates.Switchings.class,
            description = "wormhole (default), store-and-forward (default with --size) or tdm.")
    void switching(String typed) {
        given = given.with("switching", typed);
    }

    @Option(
            names = "--ports",
            order = 41,
            paramLabel = "K",
            description = "Transfers a terminal may start, and end, at a time: a number or all (default; 1 under tdm).")
    void ports(String typed) {
        given = given.with("ports", typed);
    }

    @Option(
            names = "--duplex",
            order = 42,
            paramLabel = "MODE",
            completionCandidates = CompletionCandidates.Duplexes.class,
            description = "full (default), or half: both directions of a link share one capacity.")
    void duplex(String typed) {
        given = given.with("duplex", typed);
    }

    @Option(
            names = "--routing",
            order = 43,
            paramLabel = "RULE",
            completionCandidates = CompletionCandidates.Routings.class,
            description = "any (default), minimal or dimension-order.")
    void routing(String typed) {
        given = given.with("routing", typed);
    }

    @Option(
            names = "--sync",
            order = 44,
            paramLabel = "MODE",
            completionCandidates = CompletionCandidates.Syncs.class,
            description =
                    "barrier (default); none: steps overlap, and worms can deadlock; or timed: each transfer has its own start.")
    void sync(String typed) {
        given = given.with("sync", typed);
    }

    @Option(names = "--vcs", order = 45, paramLabel = "V", description = "Virtual channels per channel (default: 2).")
    void vcs(String typed) {
        given = given.with("vcs", typed);
    }

    @Option(names = "--barrier", order = 56, paramLabel = "CYCLES", description = "Cost of a barrier (default: 0).")
    void barrier(String typed) {
        given = given.with("barrier", typed);
    }

    @Option(
            names = "--hold-latency",
            order = 63,
            description = "A transfer in bytes holds its whole path from its start to its arrival.")
    void holdLatency(boolean on) {
        given = given.with("hold-latency", Boolean.toString(on));
    }

    @Option(
            names = "--packing",
            order = 64,
            paramLabel = "on|off",
            description = "Whether a transfer in bytes may carry several pieces (default: on).")
    void packing(String typed) {
        given = given.with("packing", typed);
    }
}
