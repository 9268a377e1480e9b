package dev.lockstep.experiment.run;

import dev.lockstep.format.OutputFile;
import dev.lockstep.input.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * The finished runs of a campaign that is under way, each in a file that appears whole or not at all. A file is named
 * after what the run depends on, so an experiment can be edited before the campaign resumes.
 */
public final class RunJournal implements AutoCloseable {
    private final Path folder;
    private final FileChannel lock;

    private RunJournal(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    /** Opens the journal of a folder of results, for one process at a time. */
    public static RunJournal open(Path results) {
        Path folder = results.resolve(".journal");
        try {
            Files.createDirectories(folder);
            FileChannel lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new InputException("another campaign is at work in " + results + ": wait, or use another -o");
            }
            return new RunJournal(folder, lock);
        } catch (IOException e) {
            throw new InputException("cannot write to the folder " + results + ": choose another with -o", e);
        }
    }

    /** An entry that a power cut has damaged counts as missing. */
    public Optional<CompletedRun> find(RunSpec spec) {
        try {
            return Optional.of(JsonLines.read(Files.readString(file(spec)), CompletedRun.class));
        } catch (IOException | InputException missing) {
            return Optional.empty();
        }
    }

    public void add(RunSpec spec, CompletedRun completed) {
        OutputFile.write(file(spec), out -> out.write(JsonLines.write(completed)));
    }

    /** Drops the runs of a campaign that is complete, and the journal itself unless it holds another's. */
    public void remove(Collection<RunSpec> specs) {
        try {
            for (RunSpec spec : specs) {
                Files.deleteIfExists(file(spec));
            }
            try (Stream<Path> files = Files.list(folder)) {
                if (files.anyMatch(file -> file.toString().endsWith(".run"))) {
                    return;
                }
            }
            lock.close();
            PathUtils.deleteDirectory(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path file(RunSpec spec) {
        return folder.resolve(spec.key() + ".run");
    }
}
