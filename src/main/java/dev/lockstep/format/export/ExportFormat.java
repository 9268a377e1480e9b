package dev.lockstep.format.export;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.schedule.ScheduleCsvWriter;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Schedule;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FilenameUtils;

/** The forms in which a valid schedule goes to other tools. */
public enum ExportFormat {
    MPI,
    CSV,
    SLOTS,
    MSCCL,
    SIMGRID;

    /** The files that exporting to a path writes: that one, and for SimGrid a host file beside it. */
    public List<Path> files(Path file) {
        if (this != SIMGRID) {
            return List.of(file);
        }
        Path hosts = Path.of(FilenameUtils.removeExtension(file.toString()) + ".hosts");
        if (hosts.equals(file)) {
            throw new InputException("-o names the platform, and the host file goes beside it: use a name in .xml");
        }
        return List.of(file, hosts);
    }

    public void write(Schedule schedule, Path file) {
        List<Path> files = files(file);
        files.forEach(OutputFile::requireWritable);
        switch (this) {
            case MPI -> OutputFile.write(file, out -> MpiProgram.write(schedule, out));
            case CSV -> OutputFile.write(file, out -> ScheduleCsvWriter.write(schedule, out));
            case SLOTS -> OutputFile.write(file, new SlotTables(schedule)::write);
            case MSCCL -> OutputFile.write(file, new MscclAlgorithm(schedule)::write);
            case SIMGRID -> {
                SimGridPlatform platform = new SimGridPlatform(schedule);
                OutputFile.write(file, platform::writePlatform);
                OutputFile.write(files.get(1), platform::writeHosts);
            }
        }
    }
}
