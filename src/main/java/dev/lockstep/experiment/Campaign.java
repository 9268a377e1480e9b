package dev.lockstep.experiment;

import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.plan.ExperimentCase;
import dev.lockstep.experiment.plan.ProblemIdentity;
import dev.lockstep.experiment.run.CompletedRun;
import dev.lockstep.experiment.run.RunJournal;
import dev.lockstep.experiment.run.RunSpec;
import dev.lockstep.experiment.run.Runner;
import dev.lockstep.experiment.table.BaselineTime;
import dev.lockstep.experiment.table.ExperimentResults;
import dev.lockstep.input.InputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes the runs of some experiments that the journal lacks, and writes each experiment's results when its runs are
 * over. Writing waits for that, so that it takes no time from a run with a time limit.
 */
public final class Campaign {
    private static final long POLL_MILLIS = 50;

    /** Follows a campaign, and may stop it. */
    public interface CampaignListener {
        void note(String line);

        /** Called from any thread, with the runs of the experiment that are over. */
        void progressed(Experiment experiment, int runs);

        void finished(ExperimentResults results);

        boolean cancelled();
    }

    private final ResultsDirectory directory;
    private final RunJournal journal;
    private final Runner runner;
    private final CampaignListener listener;
    private final Map<String, String> failures = new ConcurrentHashMap<>();

    public Campaign(ResultsDirectory directory, RunJournal journal, Runner runner, CampaignListener listener) {
        this.directory = directory;
        this.journal = journal;
        this.runner = runner;
        this.listener = listener;
    }

    /** Returns whether every run gave a schedule. If not, the journal stays, and the next campaign makes the rest. */
    public boolean run(List<Experiment> experiments, boolean quick) {
        List<RunSpec> all = distinct(
                experiments.stream().flatMap(one -> specs(one).stream()).toList());
        int finished = all.size() - missing(all).size();
        if (finished > 0) {
            listener.note("resuming: " + finished + " of " + all.size() + " runs are finished");
        }
        ExecutorService pool = Executors.newFixedThreadPool(runner.slots(), Campaign::daemon);
        try {
            for (Experiment experiment : experiments) {
                Map<ProblemIdentity, BaselineTime> textbook = new ConcurrentHashMap<>();
                if (!runMissing(experiment, pool) || !timeTextbook(experiment, pool, textbook)) {
                    return false;
                }
                ResultCollector collector =
                        new ResultCollector(experiment, directory, journal, failures, listener::note);
                ExperimentResults results = collector.results(quick, textbook);
                directory.put(results);
                collector.saveLogs(results);
                directory.writeIndex(listener::note);
                listener.finished(results);
            }
        } finally {
            pool.shutdownNow();
        }
        if (failures.isEmpty()) {
            journal.remove(all);
        }
        return failures.isEmpty();
    }

    /** Returns false if it was stopped. */
    private boolean runMissing(Experiment experiment, ExecutorService pool) {
        List<RunSpec> missing = missing(distinct(specs(experiment)));
        AtomicInteger finishedRuns = new AtomicInteger(experiment.runs() - missing.size());
        listener.progressed(experiment, finishedRuns.get());
        List<CompletableFuture<Void>> runs = missing.stream()
                .map(spec -> CompletableFuture.runAsync(() -> attempt(spec), pool)
                        .thenRun(() -> listener.progressed(experiment, finishedRuns.incrementAndGet())))
                .toList();
        return await(runs);
    }

    /** Adds the fastest textbook schedule of each problem, if the experiment asks. Returns false if it was stopped. */
    private boolean timeTextbook(
            Experiment experiment, ExecutorService pool, Map<ProblemIdentity, BaselineTime> times) {
        Set<ProblemIdentity> seen = new HashSet<>();
        List<CompletableFuture<Void>> tasks = new ArrayList<>();
        for (ExperimentCase row : experiment.cases()) {
            if (experiment.metadata().textbook() && seen.add(row.identity())) {
                tasks.add(CompletableFuture.runAsync(
                        () -> textbookTime(experiment, row).ifPresent(time -> times.put(row.identity(), time)), pool));
            }
        }
        return await(tasks);
    }

    private Optional<BaselineTime> textbookTime(Experiment experiment, ExperimentCase row) {
        try {
            return BaselineTime.fastest(RunSpec.of(experiment, row, 0).resolve());
        } catch (InputException e) {
            listener.note(row.options() + " has no textbook time: " + e.getMessage());
            return Optional.empty();
        }
    }

    /** Returns false if the campaign was stopped first. */
    private boolean await(List<CompletableFuture<Void>> tasks) {
        for (CompletableFuture<Void> task : tasks) {
            while (!task.isDone() && !listener.cancelled()) {
                task.copy()
                        .completeOnTimeout(null, POLL_MILLIS, TimeUnit.MILLISECONDS)
                        .join();
            }
            if (listener.cancelled()) {
                return false;
            }
            task.join();
        }
        return true;
    }

    /** A run that fails is one failure. A journal that cannot be written ends the campaign. */
    private void attempt(RunSpec spec) {
        CompletedRun completed;
        try {
            completed = runner.run(spec);
        } catch (Exception | OutOfMemoryError | StackOverflowError fault) {
            failures.put(spec.key(), Runner.explain(fault));
            return;
        }
        journal.add(spec, completed);
    }

    private List<RunSpec> missing(List<RunSpec> specs) {
        return specs.stream().filter(spec -> journal.find(spec).isEmpty()).toList();
    }

    /** The cases take turns, so that other load on the machine affects all of them alike. */
    private static List<RunSpec> specs(Experiment experiment) {
        List<RunSpec> specs = new ArrayList<>();
        for (int turn = 0; specs.size() < experiment.runs(); turn++) {
            for (ExperimentCase row : experiment.cases()) {
                if (turn < row.seeds().size()) {
                    specs.add(RunSpec.of(experiment, row, row.seeds().get(turn)));
                }
            }
        }
        return specs;
    }

    private static List<RunSpec> distinct(List<RunSpec> specs) {
        Map<String, RunSpec> byKey = new LinkedHashMap<>();
        specs.forEach(spec -> byKey.putIfAbsent(spec.key(), spec));
        return List.copyOf(byKey.values());
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "lockstep-run");
        thread.setDaemon(true);
        return thread;
    }
}
