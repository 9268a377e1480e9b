package dev.lockstep.experiment;

import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.plan.ExperimentCase;
import dev.lockstep.experiment.run.CompletedRun;
import dev.lockstep.experiment.run.RunJournal;
import dev.lockstep.experiment.run.RunSpec;
import dev.lockstep.experiment.run.Runner;
import dev.lockstep.experiment.table.ExperimentResults;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes the runs of some experiments that the journal lacks, and writes each experiment's results when its runs are
 * over. Writing waits for that, so that it takes no time from a run that is on the clock.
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

    private final ResultsDirectory shelf;
    private final RunJournal journal;
    private final Runner runner;
    private final CampaignListener watcher;
    private final Map<String, String> failures = new ConcurrentHashMap<>();

    public Campaign(ResultsDirectory shelf, RunJournal journal, Runner runner, CampaignListener watcher) {
        this.shelf = shelf;
        this.journal = journal;
        this.runner = runner;
        this.watcher = watcher;
    }

    /** Returns whether every run gave a schedule. If not, the journal stays, and the next campaign makes the rest. */
    public boolean run(List<Experiment> experiments, boolean quick) {
        List<RunSpec> all =
                distinct(experiments.stream().flatMap(one -> jobs(one).stream()).toList());
        int finished = all.size() - missing(all).size();
        if (finished > 0) {
            watcher.note("resuming: " + finished + " of " + all.size() + " runs are finished");
        }
        ExecutorService pool = Executors.newFixedThreadPool(runner.slots(), Campaign::daemon);
        try {
            for (Experiment experiment : experiments) {
                if (!runMissing(experiment, pool)) {
                    return false;
                }
                ResultCollector collector = new ResultCollector(experiment, shelf, journal, failures, watcher::note);
                ExperimentResults results = collector.results(quick);
                shelf.put(results);
                collector.saveLogs(results);
                shelf.writeIndex(watcher::note);
                watcher.finished(results);
            }
        } finally {
            pool.shutdownNow();
        }
        if (failures.isEmpty()) {
            journal.forget(all);
        }
        return failures.isEmpty();
    }

    /** Returns false if it was stopped. */
    private boolean runMissing(Experiment experiment, ExecutorService pool) {
        List<RunSpec> missing = missing(distinct(jobs(experiment)));
        AtomicInteger over = new AtomicInteger(experiment.runs() - missing.size());
        watcher.progressed(experiment, over.get());
        List<CompletableFuture<Void>> runs = missing.stream()
                .map(job -> CompletableFuture.runAsync(() -> attempt(job), pool)
                        .thenRun(() -> watcher.progressed(experiment, over.incrementAndGet())))
                .toList();
        for (CompletableFuture<Void> run : runs) {
            while (!run.isDone() && !watcher.cancelled()) {
                run.copy()
                        .completeOnTimeout(null, POLL_MILLIS, TimeUnit.MILLISECONDS)
                        .join();
            }
            if (watcher.cancelled()) {
                return false;
            }
            run.join();
        }
        return true;
    }

    /** A run that fails is one failure. A journal that cannot be written ends the campaign. */
    private void attempt(RunSpec job) {
        CompletedRun attempt;
        try {
            attempt = runner.run(job);
        } catch (Exception | OutOfMemoryError | StackOverflowError fault) {
            failures.put(job.key(), Runner.explain(fault));
            return;
        }
        journal.add(job, attempt);
    }

    private List<RunSpec> missing(List<RunSpec> jobs) {
        return jobs.stream().filter(job -> journal.find(job).isEmpty()).toList();
    }

    /** The cases take turns, so that a busy spell of the machine falls on all of them alike. */
    private static List<RunSpec> jobs(Experiment experiment) {
        List<RunSpec> jobs = new ArrayList<>();
        for (int turn = 0; jobs.size() < experiment.runs(); turn++) {
            for (ExperimentCase row : experiment.cases()) {
                if (turn < row.seeds().size()) {
                    jobs.add(RunSpec.of(experiment, row, row.seeds().get(turn)));
                }
            }
        }
        return jobs;
    }

    private static List<RunSpec> distinct(List<RunSpec> jobs) {
        Map<String, RunSpec> byKey = new LinkedHashMap<>();
        jobs.forEach(job -> byKey.putIfAbsent(job.key(), job));
        return List.copyOf(byKey.values());
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "lockstep-run");
        thread.setDaemon(true);
        return thread;
    }
}
