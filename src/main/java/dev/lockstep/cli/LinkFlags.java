package dev.lockstep.cli;

import dev.lockstep.workflow.LinkDefaults;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin for the figures of links that state none. */
final class LinkFlags {
    @Option(
            names = "--bandwidth",
            order = 61,
            paramLabel = "RATE",
            description = "Bandwidth of links that state none, as in 50GB/s or 100Gb/s.")
    @Nullable
    String bandwidth;

    @Option(
            names = "--latency",
            order = 62,
            paramLabel = "TIME",
            description = "Latency of links that state none, as in 0.5us or 6cycles.")
    @Nullable
    String latency;

    LinkDefaults defaults() {
        return new LinkDefaults(bandwidth, latency);
    }
}
