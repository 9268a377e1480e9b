package dev.lockstep.workflow;

import dev.lockstep.format.GenerationCsv;
import dev.lockstep.format.LogFile;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Model;
import dev.lockstep.search.GenerationStatistics;
import dev.lockstep.search.Monitor;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Writes a CSV row after each generation. If a write fails, the log ends with a note and the search goes on, so that
 * its schedule is not lost.
 */
public final class GenerationLog extends ForwardingMonitor implements AutoCloseable {
    private final Path path;
    private final LogFile file;
    private final Consumer<String> notes;
    private long rows;
    private boolean complete = true;

    /** Writes the header at once, and refuses a file that cannot be written. */
    public GenerationLog(Path path, Model model, Monitor delegate, Consumer<String> notes) {
        super(delegate);
        this.path = path;
        this.notes = notes;
        file = LogFile.create(path, GenerationCsv.header(model));
    }

    public Path path() {
        return path;
    }

    /** The rows below the header. */
    public long rows() {
        return rows;
    }

    /** Whether every write has succeeded. */
    public boolean complete() {
        return complete;
    }

    @Override
    public void generationEnded(GenerationStatistics statistics) {
        if (complete) {
            try {
                file.append(GenerationCsv.row(statistics));
                rows++;
            } catch (InputException e) {
                fail(e);
            }
        }
        super.generationEnded(statistics);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (InputException e) {
            fail(e);
        }
    }

    private void fail(InputException cause) {
        complete = false;
        notes.accept("the log is incomplete: " + cause.getMessage());
    }
}
