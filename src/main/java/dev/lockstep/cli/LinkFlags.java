package dev.lockstep.cli;

import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import picocli.CommandLine.Option;

/** The mixin for the figures of links that state none. */
final class LinkFlags {
    private ChannelFigures given = ChannelFigures.NONE;

    ChannelFigures figures() {
        return given;
    }

    @Option(
            names = "--bandwidth",
            order = 61,
            paramLabel = "RATE",
            description = "Bandwidth of links that state none, as in 50GB/s or 100Gb/s.")
    void bandwidth(String typed) {
        given = new ChannelFigures(Quantities.bandwidth("--bandwidth", typed), given.picoseconds(), given.cycles());
    }

    @Option(
            names = "--latency",
            order = 62,
            paramLabel = "TIME",
            description = "Latency of links that state none, as in 0.5us (default: 0).")
    void latency(String typed) {
        given = new ChannelFigures(given.bandwidth(), Quantities.picoseconds("--latency", typed), given.cycles());
    }
}
