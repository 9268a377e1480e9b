package dev.lockstep;

import dev.lockstep.bound.Bounds;
import dev.lockstep.format.export.ExportFormat;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.search.Settings;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import dev.lockstep.simulate.message.MessageSimulator;
import dev.lockstep.workflow.EarlierSchedule;
import dev.lockstep.workflow.Evolution;
import dev.lockstep.workflow.GenerationLog;
import dev.lockstep.workflow.ScheduleLoader;
import dev.lockstep.workflow.SearchLimits;
import dev.lockstep.workflow.Validation;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/**
 * Evolves, bounds, validates, simulates, reads, writes and exports schedules. Any thread may call any method at any time.
 *
 * <p>Bad input, and a file that cannot be read or written, throw an {@link IllegalArgumentException} whose message is
 * the line that the command line prints. Notes on how a file was read go to the {@link System.Logger} named
 * {@code dev.lockstep}.
 */
public final class Lockstep {
    private Lockstep() {}

    /** Searches on all cores until the lower bound, or for ten seconds. */
    public static Result evolve(Problem problem) {
        return evolve(problem, new SearchOptions());
    }

    /** Searches until the lower bound or the end of the budget. The schedule has passed the validator. */
    public static Result evolve(Problem problem, SearchOptions options) {
        return search(problem.resolve(), options.settings(), options);
    }

    /**
     * Continues from an earlier schedule or, if the problem has other failures, repairs it and changes few transfers.
     * The model options, size and pieces that the problem leaves open are those of the earlier schedule.
     */
    public static Result evolve(Problem problem, SearchOptions options, Schedule from) {
        var inherited = problem.asking(
                        problem.request().inheriting(from.file().schedule().problem()))
                .resolve();
        Settings settings =
                EarlierSchedule.of(from.file().schedule(), inherited).continuing(options.settings());
        return search(inherited, settings, options);
    }

    /** Every lower bound, the highest first. There is at least one. */
    public static List<Bound> bounds(Problem problem) {
        return Bounds.all(problem.resolve(), SearchLimits.boundsEffort()).stream()
                .map(Bound::new)
                .sorted(Comparator.comparingLong(Bound::time).reversed())
                .toList();
    }

    /** Checks every rule of the schedule's model. Nothing that its file claims is trusted. */
    public static Verdict validate(Schedule schedule) {
        return new Verdict(Validation.of(schedule.file()));
    }

    /** Runs a schedule, valid or not, on the machine of its model: flit by flit or, in bytes, message by message. */
    public static Simulation simulate(Schedule schedule) {
        var run = schedule.file().schedule();
        return run.collective().isSized()
                ? new Simulation(MessageSimulator.run(run))
                : new Simulation(Simulator.run(run, SimulationOptions.of(run.model())), run.network());
    }

    /** Runs a schedule in steps or cycles, valid or not, flit by flit on another machine. */
    public static Simulation simulate(Schedule schedule, Machine machine) {
        var run = schedule.file().schedule();
        if (run.collective().isSized()) {
            throw new InputException("a Machine moves flits, and this schedule is in bytes: simulate it without one");
        }
        return new Simulation(Simulator.run(run, machine.options()), run.network());
    }

    /** Reads Lockstep's JSON, compressed or not, or an algorithm of msccl-tools, without judging it. */
    public static Schedule read(Path file) {
        return new Schedule(ScheduleFiles.read(file, ModelOptions.NONE, null, null, Lockstep::note));
    }

    /** Reads a schedule for a problem that the file need not state, as a CSV file cannot. */
    public static Schedule read(Path file, Problem problem) {
        var known = problem.resolve();
        return new Schedule(ScheduleLoader.read(
                file, problem.request().model(), known.network(), known.collective(), Lockstep::note));
    }

    /** Writes Lockstep's JSON atomically, compressed if the name ends in {@code .gz}. An invalid schedule is refused. */
    public static void write(Schedule schedule, Path file) {
        Evolution.requireWritable(file);
        requireValid(schedule, file);
        ScheduleFiles.write(schedule.file(), file);
    }

    /**
     * Writes a schedule for another tool, and returns the files written. An invalid schedule is refused.
     *
     * @param format as for {@code export --to}, such as {@code mpi} or {@code csv}
     */
    public static List<Path> export(Schedule schedule, String format, Path file) {
        ExportFormat chosen = Names.parse(ExportFormat.class, "format", format);
        requireValid(schedule, file);
        chosen.write(schedule.file().schedule(), file).forEach(Lockstep::note);
        return chosen.files(schedule.file().schedule(), file);
    }

    private static void requireValid(Schedule schedule, Path file) {
        Verdict verdict = validate(schedule);
        if (!verdict.valid()) {
            throw new InputException("an invalid schedule is not written to " + file + ": "
                    + verdict.violations().get(0).message());
        }
    }

    private static Result search(dev.lockstep.schedule.Problem problem, Settings settings, SearchOptions options) {
        Path logFile = options.logFile();
        if (logFile == null) {
            return new Result(Evolution.run(problem, settings, options.monitor()));
        }
        Evolution.requireSearchable(problem, settings);
        try (GenerationLog log = new GenerationLog(logFile, problem.model(), options.monitor(), Lockstep::note)) {
            return new Result(Evolution.run(problem, settings, log));
        }
    }

    static void note(String line) {
        System.getLogger("dev.lockstep").log(System.Logger.Level.INFO, line);
    }
}
