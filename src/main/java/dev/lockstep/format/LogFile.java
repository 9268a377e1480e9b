package dev.lockstep.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.input.InputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A text file that others may read while it grows. Nothing is buffered, so a killed process leaves all that it has
 * appended. Every failure is an {@link InputException}.
 */
public final class LogFile implements AutoCloseable {
    private final Path file;
    private final OutputStream out;

    private LogFile(Path file, OutputStream out) {
        this.file = file;
        this.out = out;
    }

    /** Creates the file, or empties it unless it is a stream, and writes its first text. */
    public static LogFile create(Path file, String header) {
        if (InputFile.isCompressed(file)) {
            throw OutputFile.refusal(file, "a log is plain text, so that it can be read as it grows: drop the .gz");
        }
        OutputFile.requireWritable(file);
        LogFile log;
        try {
            log = new LogFile(
                    file, OutputStreams.isStream(file) ? OutputStreams.open(file) : Files.newOutputStream(file));
        } catch (IOException e) {
            throw OutputFile.refusal(file, InputFile.reason(e));
        }
        try {
            log.append(header);
        } catch (InputException e) {
            log.close();
            throw e;
        }
        return log;
    }

    public void append(String text) {
        try {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw OutputFile.refusal(file, InputFile.reason(e));
        }
    }

    @Override
    public void close() {
        try {
            out.close();
        } catch (IOException e) {
            throw OutputFile.refusal(file, InputFile.reason(e));
        }
    }
}
