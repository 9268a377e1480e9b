package dev.lockstep.format;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** The outputs that are written in place and never replaced: {@code -}, devices, pipes and open descriptors. */
public final class OutputStreams {
    private static final Pattern DESCRIPTORS = Pattern.compile("/dev/fd|/proc/[0-9]+(/task/[0-9]+)?/fd");
    static final int MAX_LINKS = 40;

    private OutputStreams() {}

    public static boolean isStream(Path file) {
        return isDash(file) || descriptor(file).isPresent() || (Files.exists(file) && !Files.isRegularFile(file));
    }

    public static boolean isStandardOutput(Path file) {
        return isDash(file) || isOwnDescriptor(file, 1);
    }

    /** The JVM holds descriptors of its own for reading, such as that of the jar, and those must not be written. */
    static boolean isWritable(Path stream) {
        if (isStandardOutput(stream) || isOwnDescriptor(stream, 2)) {
            return true;
        }
        Optional<Path> descriptor = descriptor(stream);
        try {
            return descriptor.isEmpty()
                    ? Files.isWritable(stream)
                    : Files.getPosixFilePermissions(descriptor.get(), LinkOption.NOFOLLOW_LINKS)
                            .contains(PosixFilePermission.OWNER_WRITE);
        } catch (IOException notOpen) {
            return false;
        }
    }

    /** The process's own two outputs keep their position and stay open. Any other is appended to. */
    static OutputStream open(Path stream) throws IOException {
        if (isStandardOutput(stream) || isOwnDescriptor(stream, 2)) {
            return CloseShieldOutputStream.wrap(
                    new FileOutputStream(isStandardOutput(stream) ? FileDescriptor.out : FileDescriptor.err));
        }
        return Files.newOutputStream(stream, StandardOpenOption.APPEND);
    }

    static boolean isDash(Path file) {
        return file.toString().equals("-");
    }

    private static boolean isOwnDescriptor(Path file, int number) {
        return descriptor(file)
                .filter(entry -> entry.endsWith(Integer.toString(number)))
                .filter(entry -> entry.startsWith("/dev")
                        || entry.startsWith("/proc/" + ProcessHandle.current().pid()))
                .isPresent();
    }

    /** The entry in a folder of descriptors that a path is or leads to, as {@code /dev/stdout} does. */
    private static Optional<Path> descriptor(Path file) {
        try {
            Path link = file.toAbsolutePath();
            for (int followed = 0; followed < MAX_LINKS && link.getParent() != null; followed++) {
                Path folder = link.getParent().toRealPath();
                if (DESCRIPTORS.matcher(folder.toString()).matches()) {
                    return Optional.of(folder.resolve(link.getFileName()));
                }
                if (!Files.isSymbolicLink(link)) {
                    break;
                }
                link = folder.resolve(Files.readSymbolicLink(link));
            }
            return Optional.empty();
        } catch (IOException missingFolder) {
            return Optional.empty();
        }
    }
}
