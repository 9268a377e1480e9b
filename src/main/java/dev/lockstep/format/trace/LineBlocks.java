package dev.lockstep.format.trace;

import dev.lockstep.format.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into blocks of whole lines. Each block ends in a line feed, which is added to a last line without one. */
final class LineBlocks {
    private static final int BLOCK_BYTES = 1 << 18;
    private static final int MAX_LINE_MEGABYTES = 32;

    private final InputStream in;
    private byte[] buffer = new byte[BLOCK_BYTES];
    private int filled;
    private boolean ended;
    private boolean unterminated;
    private @Nullable String failure;

    LineBlocks(InputStream in) {
        this.in = in;
    }

    /** Null after the last block. A failure ends the blocks after the last whole line before it. */
    byte @Nullable [] next() {
        fill();
        int end = ArrayUtils.lastIndexOf(buffer, (byte) '\n', filled - 1) + 1;
        if (end > 0) {
            byte[] block = Arrays.copyOf(buffer, end);
            filled -= end;
            System.arraycopy(buffer, end, buffer, 0, filled);
            return block;
        }
        if (filled == 0 || failure != null) {
            return null;
        }
        if (ended) {
            unterminated = true;
            buffer[filled++] = '\n';
        } else if (filled < MAX_LINE_MEGABYTES << 20) {
            buffer = Arrays.copyOf(buffer, 2 * filled);
        } else {
            failure = "the line is longer than " + MAX_LINE_MEGABYTES + " MB, so this is no trace";
        }
        return next();
    }

    /** Whether the last line had no line feed. */
    boolean unterminated() {
        return unterminated;
    }

    /** Why the line after the last block could not be read, if there is one. */
    @Nullable
    String failure() {
        return failure;
    }

    private void fill() {
        try {
            while (!ended && filled < buffer.length) {
                int count = in.read(buffer, filled, buffer.length - filled);
                ended = count < 0;
                filled += Math.max(0, count);
            }
        } catch (IOException e) {
            ended = true;
            failure = InputFile.reason(e);
        }
    }
}
