package dev.lockstep.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.input.InputException;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/**
 * Writes a file whole or not at all: the content goes to a temporary file beside it, which then replaces it. A name that
 * ends in {@code .gz} is compressed. {@link OutputStreams} are written in place.
 */
public final class OutputFile {
    private static final int BUFFER = 1 << 16;

    /** Produces a file's content. */
    @FunctionalInterface
    public interface ContentWriter<T> {
        void writeTo(T out) throws IOException;
    }

    private OutputFile() {}

    /** Refuses a path that cannot be written, so that the user hears of it before any long work. */
    public static void requireWritable(Path file) {
        if (OutputStreams.isStandardOutput(file)) {
            return;
        }
        if (Files.isDirectory(file)) {
            throw refusal(file, "it is a folder: name a file");
        }
        if (OutputStreams.isStream(file)) {
            if (!OutputStreams.isWritable(file)) {
                throw refusal(file, "it is not open for writing: choose another name");
            }
            return;
        }
        if (Files.exists(file) && !Files.isWritable(file)) {
            throw refusal(file, "it is read-only: choose another name");
        }

        Path target = target(file);
        Path folder = target.getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw refusal(file, "there is no folder " + folder + ": create it first");
        }
        try {
            TemporaryFile.beside(target).close();
        } catch (IOException e) {
            throw refusal(file, "no file can be created in " + folder + ": choose another folder");
        }
    }

    /** The extension that chooses the format of a file. A stream that has none gets the usual one. */
    public static String extension(Path file, String usual) {
        String own = InputFile.extension(file);
        return own.isEmpty() && OutputStreams.isStream(file) ? usual : own;
    }

    /** Writes UTF-8 text. */
    public static void write(Path file, ContentWriter<Writer> body) {
        writeBytes(file, bytes -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), BUFFER);
            body.writeTo(text);
            text.flush();
        });
    }

    public static void writeBytes(Path file, ContentWriter<OutputStream> body) {
        requireWritable(file);
        try {
            if (OutputStreams.isStream(file)) {
                fill(OutputStreams.open(file), file, body);
            } else {
                replace(file, body);
            }
        } catch (IOException e) {
            throw refusal(file, InputFile.reason(e));
        } catch (UncheckedIOException e) {
            throw refusal(file, String.valueOf(e.getMessage()));
        }
    }

    private static void replace(Path file, ContentWriter<OutputStream> body) throws IOException {
        try (TemporaryFile temporary = TemporaryFile.beside(target(file))) {
            fill(temporary.stream(), file, body);
            temporary.replaceTarget();
        }
    }

    private static void fill(OutputStream sink, Path file, ContentWriter<OutputStream> body) throws IOException {
        try (sink;
                OutputStream out = InputFile.isCompressed(file)
                        ? new GZIPOutputStream(sink, BUFFER)
                        : new BufferedOutputStream(sink, BUFFER)) {
            body.writeTo(out);
        }
    }

    /**
     * The file that a write replaces or creates. A symbolic link is followed, and so stays, even if it leads to no file
     * yet.
     */
    public static Path target(Path file) {
        try {
            Path target = file.toAbsolutePath();
            for (int followed = 0; Files.isSymbolicLink(target); followed++) {
                if (followed == OutputStreams.MAX_LINKS) {
                    throw refusal(file, "its symbolic links form a loop: choose another name");
                }
                target = target.resolveSibling(Files.readSymbolicLink(target));
            }
            return target.toFile().getCanonicalFile().toPath();
        } catch (IOException e) {
            throw refusal(file, InputFile.reason(e));
        }
    }

    /** What a message calls an output. */
    public static String name(Path file) {
        return OutputStreams.isDash(file) ? "standard output" : file.toString();
    }

    static InputException refusal(Path file, String why) {
        return new InputException("cannot write " + name(file) + ": " + why);
    }
}
