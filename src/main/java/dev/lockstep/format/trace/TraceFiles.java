package dev.lockstep.format.trace;

import dev.lockstep.format.OutputFile;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.Trace;
import dev.lockstep.simulate.message.MessageSimulation;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;

/** Writes a simulation for Paraver or Perfetto, as the file's name says. */
public final class TraceFiles {
    private static final int MAX_HOPS = 2_000_000;

    private TraceFiles() {}

    /** The files of a trace: a {@code .json} or {@code .json.gz} file alone, or a {@code .prv} file and two more. */
    public static List<Path> files(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (OutputFile.extension(file, "json").equals("json")) {
            return List.of(file);
        }
        if (!name.endsWith(".prv")) {
            throw new InputException("cannot tell the format of the trace " + file
                    + ": end its name in .prv for Paraver or .json for Perfetto");
        }
        String stem = FilenameUtils.removeExtension(file.toString());
        return List.of(file, Path.of(stem + ".pcf"), Path.of(stem + ".row"));
    }

    /** Refuses, before any simulation, a trace that is too large or cannot be written. */
    public static void requireWritable(Schedule schedule, Path file) {
        files(file).forEach(OutputFile::requireWritable);
        long hops = schedule.stream().mapToLong(Transfer::hops).sum();
        if (hops > MAX_HOPS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "a trace holds at most %,d hops and this schedule has %,d: drop --trace",
                    MAX_HOPS,
                    hops));
        }
    }

    public static void write(Trace trace, Schedule schedule, Path file) {
        requireWritable(schedule, file);
        write(TraceTimelines.of(trace, schedule), file);
    }

    public static void write(MessageSimulation run, Schedule schedule, Path file) {
        requireWritable(schedule, file);
        write(TraceTimelines.of(run, schedule), file);
    }

    private static void write(TraceTimeline timeline, Path file) {
        List<Path> files = files(file);
        if (files.size() == 1) {
            OutputFile.write(file, out -> TraceEvents.write(timeline, out));
            return;
        }
        Paraver paraver = new Paraver(timeline);
        OutputFile.write(files.get(0), paraver::writeRecords);
        OutputFile.write(files.get(1), paraver::writeLabels);
        OutputFile.write(files.get(2), paraver::writeRows);
    }
}
