package dev.lockstep.workflow;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.ModelOptions;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads a schedule file for a network and a collective that the user has named. */
public final class ScheduleLoader {
    private ScheduleLoader() {}

    /** A collective that leaves its chunks open gets those of the file, which for a table are 1. */
    public static ScheduleFile read(
            Path file, ModelOptions flags, Network network, Collective collective, Consumer<String> notes) {
        int chunks = collective.anyChunks() && !ScheduleFiles.isTable(file)
                ? ScheduleFiles.read(file, ModelOptions.NONE, network, null, ignored -> {})
                        .schedule()
                        .collective()
                        .chunks()
                : collective.chunks();
        return ScheduleFiles.read(file, flags, network, collective.withChunks(chunks), notes);
    }
}
