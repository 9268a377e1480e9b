package dev.lockstep.format;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.lang3.SystemUtils;

/**
 * A hidden file that takes the place of another once it is whole. Its writer holds a lock on it, which the system
 * drops when the process dies. So a later write to the same folder can tell what a kill left behind, and removes it.
 */
final class TemporaryFile implements Closeable {
    /** Marks this process's files. It must not open them again, since closing any descriptor drops its locks. */
    private static final String OWN_PREFIX = ".lockstep-" + randomName();

    private final Path path;
    private final Path target;
    private final FileOutputStream out;

    private TemporaryFile(Path target) throws IOException {
        this.target = target;
        path = Files.createFile(target.resolveSibling(OWN_PREFIX + randomName() + ".tmp"));
        path.toFile().deleteOnExit();
        out = new FileOutputStream(path.toFile());
    }

    static TemporaryFile beside(Path target) throws IOException {
        TemporaryFile temporary = new TemporaryFile(target);
        while (!temporary.lock()) {
            temporary.close();
            temporary = new TemporaryFile(target);
        }
        removeAbandoned(target.resolveSibling("."));
        return temporary;
    }

    /** Closing it keeps the lock. */
    OutputStream stream() {
        return CloseShieldOutputStream.wrap(out);
    }

    /** The target keeps its permissions. The lock is held until the move, except where an open file cannot move. */
    void replaceTarget() throws IOException {
        if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(target));
        }
        // A network file system reports a failed write only now, and the target must survive that.
        out.getFD().sync();
        if (SystemUtils.IS_OS_WINDOWS) {
            out.close();
        }
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        try (out) {
            Files.deleteIfExists(path);
        }
    }

    /** False if another process has taken the new file for an abandoned one. */
    private boolean lock() {
        try {
            return out.getChannel().tryLock() != null && Files.exists(path);
        } catch (IOException noLocksOnThisFileSystem) {
            return true;
        }
    }

    private static void removeAbandoned(Path folder) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, ".lockstep-*.tmp")) {
            for (Path file : files) {
                if (!file.getFileName().toString().startsWith(OWN_PREFIX)
                        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                    removeIfUnlocked(file);
                }
            }
        } catch (IOException | DirectoryIteratorException unlistable) {
            // A folder may allow writing and not listing, and the write need not fail for that.
        }
    }

    private static void removeIfUnlocked(Path file) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
            if (channel.tryLock() != null) {
                Files.deleteIfExists(file);
            }
        } catch (IOException | OverlappingFileLockException notOurs) {
            // It is another user's, or another thread is removing it.
        }
    }

    private static String randomName() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong());
    }
}
