package dev.lockstep.cli;

import dev.lockstep.cli.StartInput.Start;
import dev.lockstep.input.Names;
import dev.lockstep.search.GeneticSettings;
import dev.lockstep.search.Settings;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.workflow.EarlierSchedule;
import dev.lockstep.workflow.Evolution;
import dev.lockstep.workflow.SearchLimits;
import dev.lockstep.workflow.ValidatedResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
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
            "  lockstep evolve torus:8x8 broadcast --root 9 --ports 1 --time 1m",
            "  lockstep evolve ring:8 alltoall --sync none --vcs 2 --generations 50 --seed 7",
            "  lockstep evolve --from schedule.json --fail-link 5-6 -o repaired.json",
            "",
            "The search ends at the lower bound or at its budget. Ctrl-C ends it early and keeps the best so far."
        })
final class EvolveCommand implements Callable<Integer> {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the schedule as JSON, compressed if the name ends in .gz.")
    @Nullable
    Path file;

    @Option(
            names = "--from",
            paramLabel = "FILE",
            description = "Continue from a schedule or, with --fail-link or --fail-node, repair it.")
    @Nullable
    Path from;

    @Mixin
    SearchFlags search = new SearchFlags(SearchLimits.DEFAULT_TIME);

    private int steps;
    private Objective objective = Objective.STEPS;
    private Method method = Method.MEMETIC;

    @Mixin
    StartInput input = new StartInput("evolve");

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
        if (file != null) {
            Evolution.requireWritable(file);
            ResultFiles.requireWritable(List.of(file), input.network, input.collective);
        }
        Start start = input.read(from, output::note);
        InterruptHandler interruption = new InterruptHandler();
        return interruption.guard(() -> evolve(start, interruption), output.err());
    }

    private int evolve(Start start, InterruptHandler interruption) {
        long begun = System.nanoTime();
        Settings fresh = new Settings(
                method,
                objective,
                search.budget(steps),
                GeneticSettings.DEFAULT,
                search.seed,
                search.threads.count(),
                null,
                false);
        EarlierSchedule earlier = start.earlier();
        Settings settings = earlier == null ? fresh : earlier.continuing(fresh);
        ValidatedResult evolved;
        try (SearchProgress progress =
                new SearchProgress(output.err(), settings.budget().time(), interruption)) {
            evolved = file == null
                    ? Evolution.run(start.problem(), settings, progress)
                    : Evolution.save(start.problem(), settings, progress, file, output::note);
        }
        EvolveSummary summary = new EvolveSummary(
                evolved, earlier, file, Duration.ofNanos(System.nanoTime() - begun), interruption.cancelled());
        output.print(summary::json, summary::lines);
        return evolved.shortOfVcs() || evolved.missedTarget() ? Main.NO : Main.DONE;
    }
}
