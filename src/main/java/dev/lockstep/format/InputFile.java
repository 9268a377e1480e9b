package dev.lockstep.format;

import dev.lockstep.input.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** Opens the user's files, and puts a failure to do so into one line. A name that ends in {@code .gz} is unpacked. */
public final class InputFile {
    private static final int MAX_MEGABYTES = 200;

    private InputFile() {}

    /** The whole text of a file: UTF-8, or what its byte-order mark says. Lines end in a line feed. */
    public static String text(Path file) {
        StringWriter text = new StringWriter();
        long maxChars = MAX_MEGABYTES * 1_000_000L;
        try (InputStream bytes = open(file);
                Reader reader = XmlStreamReader.builder().setInputStream(bytes).get()) {
            if (IOUtils.copyLarge(reader, text, 0, maxChars + 1) > maxChars) {
                throw new InputException(
                        file + " is too large: the limit for a file of this format is " + MAX_MEGABYTES + " MB");
            }
        } catch (IOException e) {
            throw unreadable(file, e);
        }
        return requireText(file, text.toString().replace("\r\n", "\n").replace('\r', '\n'));
    }

    /** The path that the user typed. */
    public static Path path(String typed) {
        try {
            return Path.of(typed);
        } catch (InvalidPathException e) {
            throw new InputException("'" + typed + "' is no file name on this system: " + e.getReason(), e);
        }
    }

    /** The file's extension in lower case, not counting {@code .gz}; empty if it has none. */
    public static String extension(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        String plain = isCompressed(file) ? name.substring(0, name.length() - ".gz".length()) : name;
        int dot = plain.lastIndexOf('.');
        return dot < 0 ? "" : plain.substring(dot + 1);
    }

    static boolean isCompressed(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    public static InputStream open(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new InputException("cannot read " + file + ": it is a folder: name a file");
        }
        InputStream bytes = Files.newInputStream(file);
        try {
            InputStream content = Files.isRegularFile(file) ? bytes : requireUnread(file, bytes);
            return isCompressed(file) ? new GZIPInputStream(content, 1 << 16) : content;
        } catch (IOException | InputException e) {
            bytes.close();
            throw e;
        }
    }

    /** Some files and flags need a second pass, which finds a pipe empty. */
    private static InputStream requireUnread(Path pipe, InputStream bytes) throws IOException {
        PushbackInputStream content = new PushbackInputStream(bytes);
        int first = content.read();
        if (first < 0) {
            throw new InputException(
                    pipe + " is empty, or is a pipe that would have to be read twice: save its content in a file");
        }
        content.unread(first);
        return content;
    }

    public static InputException unreadable(Path file, IOException cause) {
        String why = OutputStreams.isDash(file) ? "for standard input, name /dev/stdin" : reason(cause);
        return new InputException("cannot read " + file + ": " + why, cause);
    }

    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file: check the name and the folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof EOFException) {
            return "it ends too early, as if truncated: copy or write it again";
        }
        return String.valueOf(failure.getMessage()).lines().findFirst().orElse("input or output failed");
    }

    private static String requireText(Path file, String text) {
        int bad = Math.max(text.indexOf('\uFFFD'), text.indexOf('\0'));
        if (bad >= 0) {
            long line = text.substring(0, bad + 1).lines().count();
            throw new InputException(file + ":" + line + ": this is not UTF-8 text: save the file as text in UTF-8");
        }
        return text;
    }
}
