package dev.lockstep.format;

import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Turns what the user typed, a spec or a file name, into a network. */
public final class Networks {
    private Networks() {}

    /** Whatever the user should know about how a file was read goes to {@code notes}, a line at a time. */
    public static Network load(String specOrFile, Consumer<String> notes) {
        Path file = Path.of(specOrFile);
        if (Files.isRegularFile(file) || specOrFile.matches("[^:]*[./].*")) {
            return EdgeList.read(file, InputFile.text(file), notes);
        }
        return Families.parse(specOrFile);
    }
}
