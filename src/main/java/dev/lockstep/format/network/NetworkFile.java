package dev.lockstep.format.network;

import dev.lockstep.input.InputException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A network file that is being read: its text, how to treat its figures, and where notes on it go. */
record NetworkFile(Path path, String text, LinkOptions options, Consumer<String> notes) {
    private static final int MAX_DEPTH = 200;

    FigureUse use() {
        return options.use();
    }

    void note(String remark) {
        notes.accept(path + ": " + remark);
    }

    InputException refusal(int line, String message) {
        return new InputException(path + ":" + line + ": " + message);
    }

    /** Refuses nesting long before a recursive parser would run out of stack. */
    void requireShallow(int line, int depth) {
        if (depth > MAX_DEPTH) {
            throw refusal(
                    line, "this is nested more than " + MAX_DEPTH + " deep: flatten it, or close what is left open");
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
