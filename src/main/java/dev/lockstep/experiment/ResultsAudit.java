package dev.lockstep.experiment;

import dev.lockstep.bound.Bounds;
import dev.lockstep.experiment.plan.Experiment.ExperimentMetadata;
import dev.lockstep.experiment.plan.FileResolver;
import dev.lockstep.experiment.plan.ProblemIdentity;
import dev.lockstep.experiment.table.BaselineTime;
import dev.lockstep.experiment.table.CaseResult;
import dev.lockstep.experiment.table.EarlierLayout;
import dev.lockstep.experiment.table.ExperimentReport;
import dev.lockstep.experiment.table.ExperimentResults;
import dev.lockstep.experiment.table.SimulatedCycles;
import dev.lockstep.format.InputFile;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import dev.lockstep.workflow.TimedReplay;
import dev.lockstep.workflow.Validation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Checks results without searching: each kept schedule by the validator and the simulator, each row against its
 * schedule, and each table and page against the rows.
 */
public final class ResultsAudit {
    private final ResultsDirectory directory;
    private final FileResolver folders;
    private final List<String> faults = new ArrayList<>();
    private final List<String> earlierLayouts = new ArrayList<>();
    private int schedules;
    private int claimedBounds;
    private int notKept;

    /**
     * What the check found.
     *
     * @param claimedBounds the rows whose bound rests on an exhaustive search, or on a schedule file that is not kept
     * @param notKept the rows whose schedule was too large to keep
     */
    public record AuditSummary(boolean valid, int schedules, int claimedBounds, int notKept, List<String> faults) {}

    public ResultsAudit(ResultsDirectory directory, FileResolver folders) {
        this.directory = directory;
        this.folders = folders;
    }

    public void check(String experiment) {
        Path folder = directory.folder().resolve(experiment);
        guarded(() -> {
            ExperimentResults results = directory.read(experiment);
            results.solved()
                    .forEach(row -> guarded(() -> check(folder, results.header().metadata(), row)));
            ExperimentReport report = new ExperimentReport(results);
            boolean earlier = EarlierLayout.isUsedIn(folder);
            if (earlier) {
                earlierLayouts.add(experiment);
            }
            report.texts().forEach((name, text) -> {
                if (!earlier || EarlierLayout.hasAlike(name, text)) {
                    guarded(() -> compare(folder.resolve(name), text));
                }
            });
            report.plots().keySet().stream()
                    .filter(name -> !earlier || EarlierLayout.hasAlike(name, ""))
                    .map(folder::resolve)
                    .filter(Files::notExists)
                    .forEach(plot -> faults.add(plot + ": the plot is missing"));
            results.logs().stream()
                    .map(log -> folder.resolve(log.file()))
                    .filter(Files::notExists)
                    .forEach(log -> faults.add(log + ": the log is missing"));
        });
    }

    /** The experiments so far that are in the {@link EarlierLayout}. */
    public List<String> earlierLayouts() {
        return List.copyOf(earlierLayouts);
    }

    /** Also checks the index. */
    public AuditSummary finish() {
        guarded(() -> {
            String page = directory.indexPage(note -> {});
            if (earlierLayouts.isEmpty() || EarlierLayout.hasAlike(ExperimentReport.PAGE, page)) {
                compare(directory.index(), page);
            }
        });
        return new AuditSummary(faults.isEmpty(), schedules, claimedBounds, notKept, List.copyOf(faults));
    }

    private void check(Path folder, ExperimentMetadata metadata, CaseResult row) {
        Optional<Problem> stated = stated(row);
        Path file = folder.resolve(row.schedule().isEmpty() ? ExperimentResults.FILE : row.schedule());
        require(
                stated.map(ProblemIdentity::of).orElse(row.identity()).equals(row.identity()),
                file,
                "the runs were not made for " + row.options() + " as it is now");
        if (row.schedule().isEmpty()) {
            notKept++;
            long counted = stated.map(problem -> Validation.overallBound(problem, Bounds.best(Bounds.counting(problem)))
                            .time())
                    .orElse(0L);
            claimedBounds += counted < row.bound() ? 1 : 0;
            return;
        }
        Validation validation = Validation.of(ScheduleFiles.read(file, ModelOptions.NONE));
        Schedule schedule = validation.schedule();
        schedules++;
        if (!validation.valid()) {
            throw new InputException(file + ": invalid: "
                    + validation.verdict().violations().get(0).message());
        }
        require(row.identity().isSolvedBy(schedule), file, "it is no schedule for " + row.options());
        require(
                schedule.time() == row.time(),
                file,
                "its length is " + schedule.time() + ", and the table has " + row.time());
        checkBound(file, validation, row);
        checkSimulation(file, schedule, row);
        require(
                row.textbook() == null
                        || stated.flatMap(BaselineTime::fastest)
                                .map(row.textbook()::equals)
                                .orElse(true),
                file,
                "the textbook's time is not that of the table");
        require(
                row.timings().isEmpty()
                        || row.timings()
                                .equals(SimulatedCycles.measure(schedule, metadata.flits(), metadata.startup())),
                file,
                "its simulated times are not those of the table");
    }

    private static void checkSimulation(Path file, Schedule schedule, CaseResult row) {
        if (schedule.model().isTimed()) {
            TimedReplay.deviation(schedule).ifPresent(deviation -> {
                throw new InputException(file + ": " + deviation);
            });
            return;
        }
        Simulation simulation =
                Simulator.run(schedule, SimulationOptions.of(row.identity().model()));
        require(
                simulation.deadlock() == null
                        && simulation.cycles() == row.best().cycles(),
                file,
                "it takes " + simulation.cycles() + " cycles, and the table has "
                        + row.best().cycles());
    }

    private void checkBound(Path file, Validation validation, CaseResult row) {
        Bound proven = validation.overall();
        Bound claimed = validation.claimed();
        if (proven == null || proven.time() < row.bound()) {
            require(
                    claimed != null
                            && claimed.time() == row.bound()
                            && claimed.kind().equals(Bound.EXHAUSTIVE),
                    file,
                    "nothing proves the table's bound of " + row.bound());
            claimedBounds++;
        }
    }

    /** Empty where the row names a file of the user's that is not at hand. */
    private Optional<Problem> stated(CaseResult row) {
        try {
            return Optional.of(row.options().problem(folders, note -> {}));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    private static void compare(Path file, String expected) {
        List<String> have = InputFile.text(file).lines().toList();
        List<String> want = expected.lines().toList();
        int line = Arrays.mismatch(have.toArray(), want.toArray());
        if (line >= 0) {
            throw new InputException(file + ":" + (line + 1) + ": this is not what the runs give: "
                    + (line < want.size() ? want.get(line) : "the file should end here"));
        }
    }

    private static void require(boolean holds, Path file, String otherwise) {
        if (!holds) {
            throw new InputException(file + ": " + otherwise);
        }
    }

    private void guarded(Runnable check) {
        try {
            check.run();
        } catch (InputException fault) {
            faults.add(String.valueOf(fault.getMessage()));
        }
    }
}
