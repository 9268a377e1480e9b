package dev.lockstep.format.network;

import dev.lockstep.input.InputException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** A network file that is being read: its text, how to treat its figures, and where notes on it go. */
record NetworkFile(Path path, String text, LinkOptions options, Consumer<String> notes) {
    FigureUse use() {
        return options.use();
    }

    void note(String remark) {
        notes.accept(path + ": " + remark);
    }

    /** The refusal of what stands at an offset in the text. */
    InputException refusal(int offset, String message) {
        return new InputException(
                path + ":" + (1 + StringUtils.countMatches(text.substring(0, offset), '\n')) + ": " + message);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
