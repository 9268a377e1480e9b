package dev.lockstep.cli;

import dev.lockstep.experiment.Campaign;
import dev.lockstep.experiment.ExperimentSelection;
import dev.lockstep.experiment.ResultsAudit;
import dev.lockstep.experiment.ResultsDirectory;
import dev.lockstep.experiment.plan.Checkout;
import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.run.RunJournal;
import dev.lockstep.experiment.run.Runner;
import dev.lockstep.experiment.spark.SparkRunner;
import dev.lockstep.experiment.table.ExperimentResults;
import dev.lockstep.format.OutputFile;
import dev.lockstep.format.OutputStreams;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.workflow.SearchLimits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs experiments and writes their tables, or checks the tables that there are. */
@Command(
        name = "reproduce",
        description = "Run experiments and write their tables, or check them.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep reproduce --quick",
            "  lockstep reproduce --check",
            "  lockstep reproduce tdm rings -o mine",
            "  lockstep reproduce my-experiment.yaml --published paper.csv",
            "",
            "A campaign that was stopped or killed resumes when the same command is given again."
        })
final class ReproduceCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "EXPERIMENT",
            description = "A name from experiments/, or a YAML file of your own (default: all in experiments/).")
    List<String> typed = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "The folder of results (default: results, or results-quick; in the checkout for its own"
                    + " experiments, otherwise here).")
    @Nullable
    Path folder;

    @Option(names = "--quick", description = "Run the small cases only, with two seeds and 0.1 s a run.")
    boolean quick;

    @Option(
            names = "--check",
            description = "Validate the kept schedules, and the tables against them, without searching. With"
                    + " --quick, an empty folder is filled first.")
    boolean check;

    @Option(names = "--tables", description = "Write the tables again from the kept runs, without searching.")
    boolean tables;

    @Option(names = "--published", paramLabel = "CSV", description = "Compare with these figures too. Repeatable.")
    List<Path> published = new ArrayList<>();

    @Option(names = "--spark", description = "Make the runs as Spark tasks. It needs spark-submit.")
    boolean spark;

    private int threads = SearchLimits.allCores();

    @Mixin
    Output output = new Output();

    private final Set<String> printedNotes = new HashSet<>();

    @Option(names = "--threads", paramLabel = "N", description = "Runs at a time, without Spark (default: all cores).")
    void threads(String number) {
        threads = Names.number("--threads", number, 1, SearchLimits.MAX_THREADS);
    }

    @Override
    public Integer call() {
        if (check && (tables || !published.isEmpty())) {
            throw new InputException("--check changes nothing: to add figures to kept runs, use --tables in its place");
        }
        if (folder != null && !Files.isDirectory(folder) && OutputStreams.isStream(folder)) {
            throw new InputException("the results are many files, which " + OutputFile.name(folder)
                    + " cannot hold: name a folder after -o");
        }
        ExperimentSelection selection = new ExperimentSelection(Checkout.find(), typed);
        ResultsDirectory directory = folder == null ? selection.defaultDirectory(quick) : new ResultsDirectory(folder);
        if (tables) {
            return rewrite(selection, directory);
        }
        if (check && !(quick && directory.names().isEmpty())) {
            return audit(selection, directory);
        }
        List<Experiment> experiments = selection.read(published, this::noteOnce).stream()
                .map(experiment -> quick ? experiment.quick() : experiment)
                .toList();
        directory.requireNoForeignFiles(
                experiments.stream().map(Experiment::name).toList());
        InterruptHandler interruption = new InterruptHandler();
        int exit = interruption.guard(() -> run(experiments, directory, interruption), output.err());
        return check && exit == Main.DONE ? audit(selection, directory) : exit;
    }

    private int run(List<Experiment> experiments, ResultsDirectory directory, InterruptHandler interruption) {
        boolean complete;
        CampaignProgress progress = new CampaignProgress(output, interruption, experiments.size());
        try (progress;
                Runner runner = spark ? spark() : threads(experiments);
                RunJournal journal = RunJournal.open(directory.folder())) {
            complete = new Campaign(directory, journal, runner, progress).run(experiments, quick);
        }
        if (!(check && complete) && !progress.results().isEmpty()) {
            ReproduceSummary.print(output, directory, progress.results());
        }
        if (!complete) {
            output.note((interruption.cancelled() ? "stopped" : "some runs failed")
                    + ": the finished runs are kept, and the same command makes the rest");
        }
        return complete ? Main.DONE : Main.NO;
    }

    private Runner threads(List<Experiment> experiments) {
        boolean timed = experiments.stream()
                .flatMap(experiment -> experiment.cases().stream())
                .map(one -> one.options().budget())
                .anyMatch(budget -> budget.time() != null && !budget.cpu());
        if (timed && threads > SearchLimits.allCores()) {
            output.note("with more threads than cores, a run gets less CPU time than its budget says: use cpu-time");
        }
        return new Runner.LocalRunner(threads);
    }

    private static Runner spark() {
        try {
            return SparkRunner.start();
        } catch (NoClassDefFoundError absent) {
            throw new InputException(
                    "--spark needs Apache Spark: run 'spark-submit lockstep.jar reproduce --spark ...'", absent);
        }
    }

    private int rewrite(ExperimentSelection selection, ResultsDirectory directory) {
        List<String> names = selection.namesIn(directory);
        directory.requireNoForeignFiles(names);
        List<ExperimentResults> all = selection.read(published, this::noteOnce).stream()
                .filter(experiment -> names.contains(experiment.name()))
                .map(experiment -> directory.read(experiment.name()).describedBy(experiment))
                .toList();
        all.forEach(directory::put);
        directory.writeIndex(output::note);
        ReproduceSummary.print(output, directory, all);
        return Main.DONE;
    }

    private int audit(ExperimentSelection selection, ResultsDirectory directory) {
        List<String> names = selection.namesIn(directory);
        ResultsAudit audit = new ResultsAudit(directory, selection.checkout().folders());
        AtomicInteger done = new AtomicInteger();
        ProgressLine progress =
                new ProgressLine(output.err(), () -> done.doubleValue() / names.size(), () -> "checking");
        try (progress) {
            for (String name : names) {
                audit.check(name);
                done.incrementAndGet();
            }
        }
        ResultsAudit.AuditSummary found = audit.finish();
        ReproduceSummary.print(output, directory, found);
        if (!audit.earlierLayouts().isEmpty()) {
            output.note("an earlier version wrote " + String.join(", ", audit.earlierLayouts())
                    + ", so the files whose layout has changed were not compared: --tables writes them anew");
        }
        return found.valid() ? Main.DONE : Main.NO;
    }

    /** Many cases read the same network file. */
    private void noteOnce(String line) {
        if (printedNotes.add(line)) {
            output.note(line);
        }
    }
}
