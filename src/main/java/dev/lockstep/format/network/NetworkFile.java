package dev.lockstep.format.network;

import java.nio.file.Path;
import java.util.function.Consumer;

/** A network file that is being read: its text, what its figures are wanted for, and where notes on it go. */
record NetworkFile(Path path, String text, FigureUse use, Consumer<String> notes) {
    void note(String remark) {
        notes.accept(path + ": " + remark);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
