package dev.lockstep.cli;

import dev.lockstep.cli.EvolveSummary.FreshResult;
import dev.lockstep.cli.StartInput.Start;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.ShellWords;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Settings;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.workflow.Evolution;
import dev.lockstep.workflow.FreshTrial;
import dev.lockstep.workflow.GenerationLog;
import dev.lockstep.workflow.SearchLimits;
import dev.lockstep.workflow.ValidatedResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Searches for a schedule, says how good it is and saves it. */
@Command(
        name = "evolve",
        description = "Find a short contention-free schedule, with a lower bound.",
        customSynopsis = {"lockstep evolve [OPTIONS] NETWORK COLLECTIVE", "       lockstep evolve [OPTIONS] --from FILE"
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep evolve mesh:4x4 alltoall -o schedule.json",
            "  lockstep evolve mesh:4x4 alltoall --sync timed --flits 64 --startup 20",
            "  lockstep evolve torus:4x4 allreduce --size 64MiB --bandwidth 50GB/s --latency 0.5us",
            "  lockstep evolve torus:8x8 broadcast --root 9 --ports 1 --time 1m",
            "  lockstep evolve ring:8 alltoall --sync none --vcs 2 --generations 50 --seed 7",
            "  lockstep evolve levi alltoall --population 16 --crossover-rate 0.5 --log run.csv",
            "  lockstep evolve --from schedule.json --fail-link 5-6 -o repaired.json",
            "",
            "The search ends at the lower bound or at its budget. Ctrl-C ends it early and keeps the best so far."
        })
final class EvolveCommand implements Callable<Integer> {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the schedule as JSON, compressed if the name ends in .gz; - is standard output.")
    @Nullable
    Path file;

    @Option(
            names = "--from",
            paramLabel = "FILE",
            description = "Continue from a schedule or, with --fail-link or --fail-node, repair it.")
    @Nullable
    Path from;

    @Option(names = "--fresh", description = "With --from, take only the problem and search from scratch.")
    boolean fresh;

    @Option(
            names = "--log",
            order = 19,
            paramLabel = "FILE",
            description = "Write a CSV row for each generation: its fitness, diversity, length and bound.")
    @Nullable
    Path logFile;

    @Mixin
    SearchFlags search = new SearchFlags(SearchLimits.DEFAULT_TIME);

    private int steps;
    private Objective objective = Objective.STEPS;
    private Method method = Method.MEMETIC;

    @Mixin
    StartInput input = new StartInput("evolve");

    @Mixin
    MessageFlags message = new MessageFlags();

    @Mixin
    Output output = new Output();

    @Option(
            names = "--steps",
            order = 13,
            paramLabel = "N",
            description = "Stop at N steps or fewer; exit 1 if they are not reached.")
    void steps(String typed) {
        steps = Names.number("--steps", typed, 1, Integer.MAX_VALUE);
    }

    @Option(
            names = "--objective",
            order = 14,
            paramLabel = "GOAL",
            completionCandidates = CompletionCandidates.Objectives.class,
            description = "steps (default), or cycles: go on at the least steps to save simulated cycles.")
    void objective(String typed) {
        objective = Names.parse(Objective.class, "objective", typed);
    }

    @Option(
            names = "--method",
            order = 15,
            paramLabel = "NAME",
            completionCandidates = CompletionCandidates.SearchMethods.class,
            description = "The algorithm or a baseline: ${COMPLETION-CANDIDATES} (default: memetic).")
    void method(String typed) {
        method = Names.parse(Method.class, "method", typed);
    }

    @Override
    public Integer call() throws IOException {
        Settings asked = search.settings(method, objective, steps);
        if (fresh && from == null) {
            throw new InputException("--fresh sets aside the schedule of --from: name that file, or drop --fresh");
        }
        requireWritable();
        Start start = fresh ? input.readAfresh(from, message, output::note) : input.read(from, message, output::note);
        Settings settings = start.earlier() == null ? asked : start.earlier().continuing(asked);
        InterruptHandler interruption = new InterruptHandler();
        return interruption.guard(() -> evolve(start, settings, interruption), output.err());
    }

    private void requireWritable() throws IOException {
        if (file != null) {
            Evolution.requireWritable(file);
            ResultFiles.requireWritable(List.of(file), input.network, input.collective);
        }
        if (logFile != null) {
            ResultFiles.requireWritable(List.of(logFile), input.network, input.collective);
            ResultFiles.requireWritable(List.of(logFile), from == null ? List.of() : List.of(from));
            if (file != null && ResultFiles.isSameFile(logFile, file)) {
                throw new InputException("--log and -o both name " + logFile + ": give the log a file of its own");
            }
        }
    }

    private int evolve(Start start, Settings settings, InterruptHandler interruption) {
        long begun = System.nanoTime();
        GenerationLog log = openLog(start.problem(), settings, interruption);
        FreshTrial trial = settings.repair() ? new FreshTrial(settings) : null;
        Settings own = trial == null ? settings : trial.forRepair();
        ValidatedResult result;
        OptionalLong shorter;
        try (log;
                SearchProgress progress =
                        new SearchProgress(output.err(), settings.budget().time(), log == null ? interruption : log)) {
            result = file == null
                    ? Evolution.run(start.problem(), own, progress)
                    : Evolution.save(start.problem(), own, progress, file, output::note);
            shorter = trial == null ? OptionalLong.empty() : trial.beating(result, interruption);
        }
        Duration elapsed = Duration.ofNanos(System.nanoTime() - begun);
        FreshResult better = shorter.isEmpty() ? null : new FreshResult(shorter.getAsLong(), freshCommand());
        EvolveSummary summary =
                new EvolveSummary(result, start.earlier(), better, file, log, elapsed, interruption.cancelled());
        output.print(summary::json, summary::lines);
        return result.shortOfVcs() || result.missedTarget() ? Main.NO : Main.DONE;
    }

    /** The same command from scratch. A file that the repair has replaced already holds the failures. */
    private String freshCommand() {
        boolean replaced = file != null
                && from != null
                && file.toAbsolutePath()
                        .normalize()
                        .equals(from.toAbsolutePath().normalize());
        List<String> typed = replaced && input.network == null
                ? List.of("evolve", "--from", String.valueOf(from), "-o", String.valueOf(file))
                : output.spec.root().commandLine().getParseResult().originalArgs();
        return "lockstep " + ShellWords.join(typed) + " --fresh";
    }

    /** The problem is checked first, so that a refusal leaves an earlier log as it is. */
    private @Nullable GenerationLog openLog(Problem problem, Settings settings, Monitor monitor) {
        if (logFile == null) {
            return null;
        }
        Evolution.requireSearchable(problem, settings);
        return new GenerationLog(logFile, problem.model(), monitor, output::note);
    }
}
