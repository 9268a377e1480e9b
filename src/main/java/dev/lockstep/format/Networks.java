package dev.lockstep.format;

import dev.lockstep.network.Network;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Forwards to {@link dev.lockstep.format.network.Networks} until its callers import that. */
public final class Networks {
    private Networks() {}

    public static Network load(String specOrFile, Consumer<String> notes) {
        return dev.lockstep.format.network.Networks.load(specOrFile, notes);
    }

    public static void write(Network network, Path file, Consumer<String> notes) {
        dev.lockstep.format.network.Networks.write(network, file, notes);
    }
}
