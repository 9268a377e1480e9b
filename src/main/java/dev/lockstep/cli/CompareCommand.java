package dev.lockstep.cli;

import dev.lockstep.cli.StartInput.Start;
import dev.lockstep.input.Names;
import dev.lockstep.report.Plot;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Settings;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Verdict;
import dev.lockstep.workflow.Evolution;
import dev.lockstep.workflow.SearchLimits;
import dev.lockstep.workflow.ValidatedResult;
import dev.lockstep.workflow.compare.Comparison;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Sets the simulated time of an evolved schedule beside that of the textbook ones. */
@Command(
        name = "compare",
        description = "Simulate an evolved schedule beside the textbook ones, over message sizes.",
        customSynopsis = {
            "lockstep compare [OPTIONS] NETWORK COLLECTIVE",
            "       lockstep compare [OPTIONS] --from FILE"
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep compare mesh:4x4 alltoall --plot times.svg",
            "  lockstep compare torus:8x8 broadcast --ports 1 --startup 100 --flits 16,256,4096",
            "  lockstep compare --from schedule.json --json"
        })
final class CompareCommand implements Callable<Integer> {
    private List<Integer> flits = List.of();

    @Option(
            names = {"-o", "--plot"},
            paramLabel = "FILE",
            description = "Plot cycles against size, as .svg or .png.")
    @Nullable
    Path plot;

    @Option(names = "--from", paramLabel = "FILE", description = "Take this schedule as it is, instead of searching.")
    @Nullable
    Path from;

    @Mixin
    SearchFlags search = new SearchFlags(SearchLimits.DEFAULT_TIME);

    @Mixin
    StartInput input = new StartInput("compare");

    @Mixin
    Output output = new Output();

    @Option(
            names = "--flits",
            paramLabel = "SIZES",
            description = "Message sizes, as in 8,64 (default: 1,4,16,64,256,1024; fewer for a large problem).")
    void flits(String typed) {
        flits = Arrays.stream(typed.split(",", -1))
                .map(size -> Names.number("each size in --flits", size, 1, RouterConfig.MAX_FLITS))
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public Integer call() {
        if (plot != null) {
            Plot.requireWritable(plot);
        }
        Settings settings = search.settings();

        Start start = input.read(from, new MessageFlags(), output::note);
        SimulationOptions machine =
                SimulationOptions.of(start.problem().model()).withThreads(search.threads.count());
        Comparison.requireComparable(start.problem().model());
        Schedule schedule = start.earlier() == null
                ? evolve(start.problem(), settings)
                : start.earlier().carried();
        Verdict verdict = start.earlier() == null ? Verdict.VALID : Validator.check(schedule);
        if (!verdict.valid()) {
            output.err()
                    .println("lockstep: " + from + " is not valid, so nothing was compared: "
                            + verdict.violations().get(0).message());
            output.print(() -> Map.of("valid", false), List::of);
            return Main.NO;
        }
        CompareSummary summary = new CompareSummary(schedule.problem(), simulate(schedule, machine));
        output.print(summary::json, summary::lines);
        if (plot != null) {
            summary.plot().write(plot);
        }
        return Main.DONE;
    }

    private Schedule evolve(Problem problem, Settings settings) {
        ValidatedResult result;
        try (SearchProgress progress =
                new SearchProgress(output.err(), settings.budget().time(), Monitor.NONE)) {
            result = Evolution.run(problem, settings, progress);
        }
        if (result.outcome().memoryLimited()) {
            output.note("the search stopped for lack of memory: " + SummaryText.heapAdvice());
        }
        if (result.shortOfVcs()) {
            output.note("the evolved schedule needs "
                    + result.schedule().model().vcs() + " VCs to be free of deadlock, so every schedule gets as many");
        }
        return result.schedule();
    }

    private Comparison simulate(Schedule schedule, SimulationOptions machine) {
        AtomicReference<Double> done = new AtomicReference<>(0.0);
        ProgressLine progress = new ProgressLine(output.err(), done::get, () -> "simulating");
        try (progress) {
            return Comparison.of(
                    schedule, flits.isEmpty() ? Comparison.defaultFlits(schedule) : flits, machine, done::set);
        }
    }
}
