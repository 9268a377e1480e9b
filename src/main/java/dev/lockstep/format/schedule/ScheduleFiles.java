package dev.lockstep.format.schedule;

import dev.lockstep.format.InputFile;
import dev.lockstep.format.OutputFile;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.msccl.AlgorithmReader;
import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads schedules from Lockstep's JSON, from CSV and from msccl-tools, and writes Lockstep's JSON. */
public final class ScheduleFiles {
    private ScheduleFiles() {}

    /** Reads a file that states its own network and collective. */
    public static ScheduleFile read(Path file, ModelOptions flags) {
        return read(file, flags, null, null, note -> {});
    }

    /**
     * Reads a schedule without judging it.
     *
     * @param flags overrides the file's model
     * @param network what a table needs to be read; it takes the place of a schedule file's own
     * @param collective likewise, on that network
     * @param notes takes what the user should know about how the file was read, a line at a time
     */
    public static ScheduleFile read(
            Path file,
            ModelOptions flags,
            @Nullable Network network,
            @Nullable Collective collective,
            Consumer<String> notes) {
        if (isTable(file)) {
            if (network == null || collective == null) {
                throw new InputException(file + " is a table, which does not say what it schedules:"
                        + " give --network and --collective");
            }
            return ScheduleFile.of(
                    new ScheduleCsvReader(file, new Problem(network, collective, flags.resolveFor(collective)), notes)
                            .read());
        }
        ScheduleReader reader = new ScheduleReader(file, network, collective);
        if (!reader.scan().get("msccl_type").isPresent()) {
            return reader.finish(flags, notes);
        }
        if (network != null || collective != null) {
            notes.accept(file + ": used the file's own network and collective, as always for msccl-tools");
        }
        return AlgorithmReader.read(file, flags, notes);
    }

    /** Whether the file's name marks it as a table, which needs its network and collective to be given. */
    public static boolean isTable(Path file) {
        return List.of("csv", "tsv", "txt").contains(InputFile.extension(file));
    }

    /** Writes atomically, and compressed if the name ends in {@code .gz}. */
    public static void write(ScheduleFile content, Path file) {
        OutputFile.write(file, out -> write(content, out));
    }

    public static void write(ScheduleFile content, Writer out) throws IOException {
        ScheduleWriter.write(content, out);
    }
}
