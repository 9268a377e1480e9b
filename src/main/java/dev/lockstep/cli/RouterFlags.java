package dev.lockstep.cli;

import dev.lockstep.schedule.ModelOptions;
import picocli.CommandLine.Option;

/** The mixin for the figures of the router, and the start-up. It holds only what was typed. */
final class RouterFlags {
    private ModelOptions given = ModelOptions.NONE;

    ModelOptions options() {
        return given;
    }

    @Option(
            names = "--startup",
            order = 51,
            paramLabel = "COST",
            description = "Start-up of a message: cycles or, for sizes in bytes, a time such as 2us (default: 0).")
    void startup(String typed) {
        given = given.with("startup", typed);
    }

    @Option(
            names = "--buffer",
            order = 52,
            paramLabel = "FLITS",
            description = "Buffer of a virtual channel (default: 8).")
    void buffer(String typed) {
        given = given.with("buffer", typed);
    }

    @Option(
            names = "--link-latency",
            order = 53,
            paramLabel = "CYCLES",
            description = "Time on a link that states none (default: 1).")
    void linkLatency(String typed) {
        given = given.with("link-latency", typed);
    }

    @Option(
            names = "--routing-delay",
            order = 54,
            paramLabel = "CYCLES",
            description = "Time to route a head (default: 1).")
    void routingDelay(String typed) {
        given = given.with("routing-delay", typed);
    }

    @Option(
            names = "--credit-delay",
            order = 55,
            paramLabel = "CYCLES",
            description = "Time to process a credit (default: 0).")
    void creditDelay(String typed) {
        given = given.with("credit-delay", typed);
    }
}
