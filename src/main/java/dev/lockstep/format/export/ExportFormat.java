package dev.lockstep.format.export;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.OutputStreams;
import dev.lockstep.format.schedule.ScheduleCsvWriter;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Schedule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;

/** The forms in which a valid schedule goes to other tools. */
public enum ExportFormat {
    MPI,
    MPI_LIBRARY,
    CSV,
    SLOTS,
    MSCCL,
    MSCCL_XML,
    PYTORCH,
    SIMGRID;

    /** The files that exporting to a path writes: that one, and a host file beside it for SimGrid or a placed MPI schedule. */
    public List<Path> files(Schedule schedule, Path file) {
        boolean placedMpi =
                (this == MPI || this == MPI_LIBRARY) && schedule.collective().isPlaced();
        if (this != SIMGRID && !placedMpi) {
            return List.of(file);
        }
        Path hosts = Path.of(FilenameUtils.removeExtension(file.toString()) + ".hosts");
        if (hosts.equals(file) || OutputStreams.isStream(file)) {
            throw new InputException("-o names the " + (placedMpi ? "program" : "platform")
                    + ", and the host file goes beside it: use a name in " + (placedMpi ? ".c" : ".xml"));
        }
        return List.of(file, hosts);
    }

    /** Refuses several schedules for a format that holds one. */
    public void requireRoomFor(int schedules) {
        if (schedules > 1 && this != MPI_LIBRARY) {
            throw new InputException(
                    "--to " + Names.of(this) + " takes one schedule: export each by itself, or use --to mpi-library");
        }
    }

    /** Writes one schedule, and returns what its user should know. */
    public List<String> write(Schedule schedule, Path file) {
        return write(List.of(schedule), file);
    }

    /** Writes one or more schedules, and returns what their user should know. */
    public List<String> write(List<Schedule> stated, Path file) {
        requireRoomFor(stated.size());
        List<Path> files = files(stated.get(0), file);
        files.forEach(OutputFile::requireWritable);
        List<Schedule> schedules = hasRanks() ? inRankOrder(stated) : stated;
        Schedule schedule = schedules.get(0);
        HostNames hosts = new HostNames(stated.get(0).network());
        List<String> notes = new ArrayList<>();
        switch (this) {
            case MPI -> OutputFile.write(file, new MpiProgram(schedule)::write);
            case MPI_LIBRARY -> OutputFile.write(file, new MpiLibrary(schedules)::write);
            case CSV -> OutputFile.write(file, out -> ScheduleCsvWriter.write(schedule, out));
            case SLOTS -> OutputFile.write(file, new SlotTables(schedule)::write);
            case MSCCL -> {
                MscclAlgorithm algorithm = new MscclAlgorithm(schedule);
                OutputFile.write(file, algorithm::write);
                algorithm.warn(notes::add);
            }
            case MSCCL_XML -> {
                MscclXml xml = new MscclXml(schedule);
                OutputFile.write(file, xml::write);
                xml.stateConditions(notes::add);
            }
            case PYTORCH -> OutputFile.write(file, new PyTorchModule(schedule)::write);
            case SIMGRID -> OutputFile.write(file, new SimGridPlatform(schedule, hosts)::writePlatform);
        }
        if (files.size() > 1) {
            OutputFile.write(files.get(1), out -> hosts.writeHostFile(schedule.network(), out));
            if (this != SIMGRID && !hosts.arePlain()) {
                notes.add("not all of the network's names can stand in a host file, so " + files.get(1)
                        + " calls terminal i node<i>: put in the names of the machines");
            }
        } else if (hasRanks() && stated.get(0).collective().isPlaced()) {
            notes.add(
                    "the ranks are the application's: start each on the terminal that the schedule's placement names");
        }
        if (sendsMessages() && schedules.stream().anyMatch(ExportFormat::hidesLatency)) {
            notes.add(
                    "each message pays its latency, which this schedule does not plan for, so it may run longer than planned:"
                            + " unless its messages are small, evolve it with --hold-latency");
        }
        return notes;
    }

    private static List<Schedule> inRankOrder(List<Schedule> stated) {
        if (stated.stream().anyMatch(schedule -> schedule.collective().isPlaced())
                && stated.stream()
                                .map(schedule -> schedule.collective().placement())
                                .distinct()
                                .count()
                        > 1) {
            throw new InputException(
                    "the schedules place their ranks differently, and a job has one host file: export each by itself");
        }
        return stated.stream().map(RankOrder::of).toList();
    }

    /** The tables name terminals, and the other formats ranks. */
    private boolean hasRanks() {
        return this != CSV && this != SLOTS;
    }

    private boolean sendsMessages() {
        return this == MPI || this == MPI_LIBRARY || this == PYTORCH || this == SIMGRID;
    }

    private static boolean hidesLatency(Schedule schedule) {
        Network network = schedule.network();
        return schedule.model().costs() instanceof Costs.Bytes costs
                && !costs.holdLatency()
                && IntStream.range(0, network.channels())
                        .anyMatch(channel -> network.figures(channel).latency() > 0);
    }
}
