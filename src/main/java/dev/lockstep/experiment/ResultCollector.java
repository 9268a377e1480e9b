package dev.lockstep.experiment;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.plan.Experiment.ExperimentMetadata;
import dev.lockstep.experiment.plan.ExperimentCase;
import dev.lockstep.experiment.plan.ProblemIdentity;
import dev.lockstep.experiment.run.CompletedRun;
import dev.lockstep.experiment.run.RunEnvironment;
import dev.lockstep.experiment.run.RunJournal;
import dev.lockstep.experiment.run.RunResult;
import dev.lockstep.experiment.run.RunSpec;
import dev.lockstep.experiment.table.BaselineTime;
import dev.lockstep.experiment.table.CaseResult;
import dev.lockstep.experiment.table.CaseResult.FailedRun;
import dev.lockstep.experiment.table.ExperimentResults;
import dev.lockstep.experiment.table.ExperimentResults.ResultsHeader;
import dev.lockstep.experiment.table.ExperimentResults.RunLog;
import dev.lockstep.experiment.table.FileNames;
import dev.lockstep.experiment.table.SimulatedCycles;
import dev.lockstep.format.OutputFile;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.validate.Validator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the journal's runs of an experiment into rows, and saves the best schedule of each. */
final class ResultCollector {
    /** A schedule with more transfers is compressed. */
    private static final int MAX_PLAIN = 256;

    private static final BinaryOperator<CompletedRun> HIGHER_BOUND =
            BinaryOperator.maxBy(Comparator.comparingLong(run -> run.bound().time()));

    private final Experiment experiment;
    private final Path folder;
    private final RunJournal journal;
    private final Map<String, String> failures;
    private final Consumer<String> notes;
    /** By problem, the run that proved the highest bound. */
    private final Map<ProblemIdentity, CompletedRun> provers = new HashMap<>();

    /** The same among the runs whose schedule file, and so the evidence for its bound, is kept. */
    private final Map<ProblemIdentity, CompletedRun> keptProvers = new HashMap<>();

    private final Set<String> machines = new TreeSet<>();
    private final Set<String> names = new HashSet<>();

    /** The failures are reasons, by the {@link RunSpec#key} of their run. */
    ResultCollector(
            Experiment experiment,
            ResultsDirectory directory,
            RunJournal journal,
            Map<String, String> failures,
            Consumer<String> notes) {
        this.experiment = experiment;
        this.journal = journal;
        this.failures = failures;
        this.notes = notes;
        folder = directory.folder().resolve(experiment.name());
    }

    ExperimentResults results(boolean quick, Map<ProblemIdentity, BaselineTime> textbook) {
        Map<ExperimentCase, List<RunResult>> runs = new LinkedHashMap<>();
        experiment.cases().forEach(one -> runs.put(one, gather(one)));
        List<CaseResult> rows = new ArrayList<>();
        runs.forEach((one, own) -> rows.add(row(one, own, textbook.get(one.identity()))));
        return new ExperimentResults(
                new ResultsHeader(experiment.metadata(), quick, RunEnvironment.version(), List.copyOf(machines)), rows);
    }

    /** Saves the generation log of each run, if the experiment asks for logs. */
    void saveLogs(ExperimentResults results) {
        for (RunLog log : results.logs()) {
            createFolder(ExperimentResults.LOGS);
            journal.find(spec(experiment.cases().get(log.row()), log.seed()))
                    .map(CompletedRun::log)
                    .ifPresent(csv -> OutputFile.write(folder.resolve(log.file()), out -> out.write(csv)));
        }
    }

    /** A bound holds for its problem whichever run proved it. */
    private List<RunResult> gather(ExperimentCase one) {
        List<RunResult> runs = new ArrayList<>();
        for (long seed : one.seeds()) {
            journal.find(spec(one, seed)).ifPresent(completed -> {
                runs.add(completed.run());
                machines.add(completed.machine());
                provers.merge(one.identity(), completed, HIGHER_BOUND);
                if (!completed.packed().isEmpty()) {
                    keptProvers.merge(one.identity(), completed, HIGHER_BOUND);
                }
            });
        }
        return runs;
    }

    private CaseResult row(ExperimentCase one, List<RunResult> runs, @Nullable BaselineTime textbook) {
        List<FailedRun> failed = one.seeds().stream()
                .filter(seed -> runs.stream().noneMatch(run -> run.seed() == seed))
                .map(seed -> new FailedRun(
                        seed, failures.getOrDefault(spec(one, seed).key(), "its result was lost")))
                .toList();

        Optional<ScheduleFile> best = runs.stream()
                .min(CaseResult.ORDER)
                .flatMap(run -> journal.find(spec(one, run.seed())))
                .flatMap(CompletedRun::schedule);
        Optional<CompletedRun> prover =
                Optional.ofNullable((best.isPresent() ? keptProvers : provers).get(one.identity()));
        CompletedRun.BoundSummary bound = prover.map(CompletedRun::bound).orElse(new CompletedRun.BoundSummary("", 0));
        return new CaseResult(
                one.options(),
                one.identity(),
                bound.time(),
                bound.kind(),
                best.map(file -> save(
                                one,
                                file,
                                prover.flatMap(CompletedRun::schedule)
                                        .map(ScheduleFile::bound)
                                        .orElseThrow(),
                                bound.time()))
                        .orElse(""),
                experiment.figuresOf(one.identity()),
                best.map(file -> timings(one, file.schedule())).orElse(List.of()),
                textbook,
                failed,
                runs);
    }

    /** Returns the file's name within the experiment's folder. */
    private String save(ExperimentCase one, ScheduleFile found, Bound highest, long proven) {
        Schedule schedule = found.schedule();
        // The bound in another run's file is that of another placement.
        Bound bound = schedule.collective().isPlaced() ? found.bound() : highest;
        if (!Validator.check(schedule).valid() || schedule.time() < proven) {
            throw new IllegalStateException("the schedule of " + one.options() + " is invalid or below its bound");
        }
        String name = FileNames.unique(one.options().only(this::isInName).toString(), names);
        String file =
                ResultsDirectory.SCHEDULES + "/" + name + (schedule.transfers() > MAX_PLAIN ? ".json.gz" : ".json");
        Map<String, Object> about = new LinkedHashMap<>(found.about());
        about.put("optimal", schedule.time() == proven);
        createFolder(ResultsDirectory.SCHEDULES);
        ScheduleFiles.write(new ScheduleFile(schedule, bound, about), folder.resolve(file));
        return file;
    }

    private void createFolder(String name) {
        try {
            Files.createDirectories(folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isInName(CaseKey key) {
        String first = experiment.cases().get(0).options().get(key);
        return key.compareTo(CaseKey.COLLECTIVE) <= 0
                || (!key.ofBudget()
                        && experiment.cases().stream()
                                .anyMatch(one -> !one.options().get(key).equals(first)));
    }

    private List<SimulatedCycles> timings(ExperimentCase one, Schedule schedule) {
        ExperimentMetadata metadata = experiment.metadata();
        try {
            return SimulatedCycles.measure(schedule, metadata.flits(), metadata.startup());
        } catch (InputException e) {
            notes.accept(one.options() + " has no simulated times: " + e.getMessage());
            return List.of();
        }
    }

    private RunSpec spec(ExperimentCase one, long seed) {
        return RunSpec.of(experiment, one, seed);
    }
}
