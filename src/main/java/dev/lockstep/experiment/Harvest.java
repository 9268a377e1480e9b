package dev.lockstep.experiment;

import dev.lockstep.experiment.plan.Case;
import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.plan.Experiment.Outline;
import dev.lockstep.experiment.plan.Identity;
import dev.lockstep.experiment.plan.Key;
import dev.lockstep.experiment.run.Attempt;
import dev.lockstep.experiment.run.Job;
import dev.lockstep.experiment.run.Journal;
import dev.lockstep.experiment.run.Machine;
import dev.lockstep.experiment.run.Run;
import dev.lockstep.experiment.table.FileNames;
import dev.lockstep.experiment.table.Results;
import dev.lockstep.experiment.table.Results.Header;
import dev.lockstep.experiment.table.Row;
import dev.lockstep.experiment.table.Row.Failure;
import dev.lockstep.experiment.table.Timing;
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

/** Turns the journal's runs of an experiment into rows, and saves the best schedule of each. */
final class Harvest {
    /** A schedule with more transfers is compressed. */
    private static final int MAX_PLAIN = 256;

    private final Experiment experiment;
    private final Path folder;
    private final Journal journal;
    private final Map<String, String> failures;
    private final Consumer<String> notes;
    private final Map<Identity, Bound> bounds = new HashMap<>();
    private final Set<String> machines = new TreeSet<>();
    private final Set<String> names = new HashSet<>();

    /** The failures are reasons, by the key of their job. */
    Harvest(Experiment experiment, Shelf shelf, Journal journal, Map<String, String> failures, Consumer<String> notes) {
        this.experiment = experiment;
        this.journal = journal;
        this.failures = failures;
        this.notes = notes;
        folder = shelf.folder().resolve(experiment.name());
    }

    Results results(boolean quick) {
        Map<Case, List<Run>> runs = new LinkedHashMap<>();
        experiment.cases().forEach(one -> runs.put(one, gather(one)));
        List<Row> rows = new ArrayList<>();
        runs.forEach((one, own) -> rows.add(row(one, own)));
        return new Results(new Header(experiment.outline(), quick, Machine.version(), List.copyOf(machines)), rows);
    }

    /** A bound holds for its problem whichever run proved it. */
    private List<Run> gather(Case one) {
        List<Run> runs = new ArrayList<>();
        for (long seed : one.seeds()) {
            journal.find(job(one, seed)).ifPresent(attempt -> {
                runs.add(attempt.run());
                machines.add(attempt.machine());
                bounds.merge(
                        one.identity(), attempt.bound(), BinaryOperator.maxBy(Comparator.comparingInt(Bound::steps)));
            });
        }
        return runs;
    }

    private Row row(Case one, List<Run> runs) {
        List<Failure> failed = one.seeds().stream()
                .filter(seed -> runs.stream().noneMatch(run -> run.seed() == seed))
                .map(seed ->
                        new Failure(seed, failures.getOrDefault(job(one, seed).key(), "its result was lost")))
                .toList();
        Bound bound = bounds.getOrDefault(one.identity(), new Bound("", 0, ""));
        Optional<ScheduleFile> best = runs.stream()
                .min(Row.ORDER)
                .flatMap(run -> journal.find(job(one, run.seed())))
                .flatMap(Attempt::schedule);
        return new Row(
                one.options(),
                one.identity(),
                bound.steps(),
                bound.kind(),
                best.map(file -> save(one, file, bound)).orElse(""),
                experiment.figuresOf(one.identity()),
                best.map(file -> timings(one, file.schedule())).orElse(List.of()),
                failed,
                runs);
    }

    /** Returns the file's name within the experiment's folder. */
    private String save(Case one, ScheduleFile found, Bound bound) {
        Schedule schedule = found.schedule();
        if (!Validator.check(schedule).valid() || schedule.length() < bound.steps()) {
            throw new IllegalStateException("the schedule of " + one.options() + " is invalid or below its bound");
        }
        String stem = FileNames.of(one.options().only(this::isInName).toString());
        String name = stem;
        for (int count = 2; !names.add(name); count++) {
            name = stem + "_" + count;
        }
        String file = Shelf.SCHEDULES + "/" + name + (schedule.transfers() > MAX_PLAIN ? ".json.gz" : ".json");
        Map<String, Object> about = new LinkedHashMap<>(found.about());
        about.put("optimal", schedule.length() == bound.steps());
        try {
            Files.createDirectories(folder.resolve(Shelf.SCHEDULES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ScheduleFiles.write(new ScheduleFile(schedule, bound, about), folder.resolve(file));
        return file;
    }

    private boolean isInName(Key key) {
        String first = experiment.cases().get(0).options().get(key);
        return key.compareTo(Key.COLLECTIVE) <= 0
                || (!key.ofBudget()
                        && experiment.cases().stream()
                                .anyMatch(one -> !one.options().get(key).equals(first)));
    }

    private List<Timing> timings(Case one, Schedule schedule) {
        Outline outline = experiment.outline();
        try {
            return Timing.measure(schedule, outline.flits(), outline.startup());
        } catch (InputException e) {
            notes.accept(one.options() + " has no simulated times: " + e.getMessage());
            return List.of();
        }
    }

    private Job job(Case one, long seed) {
        return Job.of(one, seed, experiment.keep());
    }
}
