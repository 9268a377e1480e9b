package dev.lockstep.format;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.ModelOptions;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Forwards to {@link dev.lockstep.format.schedule.ScheduleFiles} until its callers import that. */
public final class ScheduleFiles {
    private ScheduleFiles() {}

    public static ScheduleFile read(Path file, ModelOptions flags) {
        return dev.lockstep.format.schedule.ScheduleFiles.read(file, flags);
    }

    public static ScheduleFile read(
            Path file,
            ModelOptions flags,
            @Nullable Network network,
            @Nullable Collective collective,
            Consumer<String> notes) {
        return dev.lockstep.format.schedule.ScheduleFiles.read(file, flags, network, collective, notes);
    }

    public static boolean isTable(Path file) {
        return dev.lockstep.format.schedule.ScheduleFiles.isTable(file);
    }

    public static void write(ScheduleFile content, Path file) {
        dev.lockstep.format.schedule.ScheduleFiles.write(content, file);
    }

    public static void write(ScheduleFile content, Writer out) throws IOException {
        dev.lockstep.format.schedule.ScheduleFiles.write(content, out);
    }
}
