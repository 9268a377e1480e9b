package dev.lockstep.cli;

import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.ModelOptions;
import picocli.CommandLine.Option;

/** The mixin for the size of the messages, in flits or in bytes. A command that takes lists fills in one for each. */
final class MessageFlags {
    private ModelOptions model = ModelOptions.NONE;
    private long bytes;

    ModelOptions model() {
        return model;
    }

    /** The {@code --size}, or 0. */
    long bytes() {
        return bytes;
    }

    @Option(
            names = "--flits",
            order = 50,
            paramLabel = "N",
            description = "Length of a message, head included (default: 16).")
    void flits(String typed) {
        model = model.with("flits", typed);
    }

    @Option(
            names = "--size",
            order = 60,
            paramLabel = "BYTES",
            description = "Count bytes and microseconds: the larger of a rank's two buffers, as in 64MiB or 1GB.")
    void size(String typed) {
        bytes = Quantities.bytes("--size", typed);
    }
}
