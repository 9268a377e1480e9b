package dev.lockstep.cli;

import dev.lockstep.bound.Bounds;
import dev.lockstep.cli.StartInput.Start;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.report.Plot;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Settings;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Verdict;
import dev.lockstep.workflow.Evolution;
import dev.lockstep.workflow.SearchLimits;
import dev.lockstep.workflow.ValidatedResult;
import dev.lockstep.workflow.compare.Baselines;
import dev.lockstep.workflow.compare.Comparison;
import dev.lockstep.workflow.compare.TimedComparison;
import dev.lockstep.workflow.compare.rival.Rivals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Sets the simulated time of an evolved schedule beside that of the textbook ones. */
@Command(
        name = "compare",
        description = "Simulate an evolved schedule beside the known algorithms, over message sizes.",
        customSynopsis = {
            "lockstep compare [OPTIONS] NETWORK COLLECTIVE",
            "       lockstep compare [OPTIONS] --from FILE"
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep compare mesh:4x4 alltoall --plot times.svg",
            "  lockstep compare torus:8x8 broadcast --ports 1 --startup 100 --flits 16,256,4096",
            "  lockstep compare mesh:4x4 alltoall --sync timed",
            "  lockstep compare topologies/dgx1.edges allreduce --size 1KB,1MB,1GB --plot busbw.pdf",
            "  lockstep compare --from schedule.json --json"
        })
final class CompareCommand implements Callable<Integer> {
    private List<Integer> flits = List.of();
    private List<Long> bytes = List.of();
    private final InterruptHandler interruption = new InterruptHandler();

    @Option(
            names = {"-o", "--plot"},
            paramLabel = "FILE",
            description = "Plot cycles or bus bandwidth against size, as .svg, .png or .pdf.")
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

    @Option(
            names = "--size",
            paramLabel = "SIZES",
            description = "Count bytes and microseconds, and evolve a schedule for each size, as in 1KB,1MB,1GB.")
    void size(String typed) {
        bytes = Arrays.stream(typed.split(",", -1))
                .map(size -> Quantities.bytes("each size in --size", size))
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
        if (settings.place() && from != null) {
            throw new InputException("--from takes the schedule as it is, with its ranks where they are: drop --place");
        }
        Start start = input.read(from, message(bytes.isEmpty() ? 0 : Collections.max(bytes)), output::note);
        Problem problem = start.problem();
        Comparison.requireComparable(problem.model());
        Schedule saved = start.earlier() == null ? null : start.earlier().carried();
        Verdict verdict = saved == null ? Verdict.VALID : Validator.check(saved);
        if (!verdict.valid()) {
            output.err()
                    .println("lockstep: " + from + " is not valid, so nothing was compared: "
                            + verdict.violations().get(0).message());
            output.print(() -> Map.of("valid", false), List::of);
            return Main.NO;
        }

        return interruption.guard(() -> compare(problem, saved, settings), output.err());
    }

    private int compare(Problem problem, @Nullable Schedule saved, Settings settings) {
        if (problem.model().isTimed()) {
            TimedCompareSummary summary = new TimedCompareSummary(
                    saved == null ? evolveEachSize(problem, settings) : List.of(compareSaved(saved)));
            report(summary::json, summary::lines, summary::plot);
        } else {
            Schedule schedule =
                    saved == null ? evolve(problem, settings, Map.of()).schedule() : saved;
            interruption.release();
            CompareSummary summary = new CompareSummary(schedule.problem(), simulate(schedule));
            report(summary::json, summary::lines, summary::plot);
        }
        return Main.DONE;
    }

    /** With a size in bytes, or none for 0. A schedule in steps serves any flits. */
    private MessageFlags message(long size) {
        MessageFlags message = new MessageFlags();
        if (size > 0) {
            message.size(size + "B");
            flits.forEach(length -> message.flits(length.toString()));
        }
        return message;
    }

    private List<TimedComparison> evolveEachSize(Problem problem, Settings settings) {
        problem.requireSolvable();

        List<TimedComparison> bySize = new ArrayList<>();
        for (Problem sized : atEachSize(problem)) {
            if (interruption.cancelled() && !bySize.isEmpty()) {
                break;
            }
            Rivals rivals = timeRivals(sized);
            ValidatedResult result = evolve(sized, settings, Map.of(sized, rivals));
            bySize.add(TimedComparison.of(
                    result.problem(),
                    result.schedule(),
                    result.outcome().bound().time(),
                    result.problem().equals(sized) ? rivals : timeRivals(result.problem())));
        }
        return bySize;
    }

    /** The problem is the one at the largest size. In a sum, a size fills in for the parts that have none. */
    private List<Problem> atEachSize(Problem problem) {
        if (!problem.collective().isSized()) {
            return (flits.isEmpty() ? Comparison.defaultFlits(problem) : flits)
                    .stream()
                            .map(size -> TimedComparison.withFlits(problem, size))
                            .toList();
        }
        if (!flits.isEmpty()) {
            throw new InputException(problem.collective() + " counts bytes, so --flits has no meaning: drop it");
        }
        return Stream.concat(
                        bytes.stream()
                                .limit(Math.max(0, bytes.size() - 1))
                                .map(size -> input.read(null, message(size), ignored -> {})
                                        .problem()),
                        Stream.of(problem))
                .toList();
    }

    private TimedComparison compareSaved(Schedule saved) {
        Problem problem = saved.problem();
        boolean sized = problem.collective().isSized();
        if (bytes.size() > 1 || flits.stream().anyMatch(size -> sized || size != TimedComparison.sizeOf(problem))) {
            throw new InputException(from + " is timed for one size: drop " + (bytes.isEmpty() ? "--flits" : "--size")
                    + ", or drop --from to evolve a schedule for each");
        }
        return TimedComparison.of(
                problem, saved, Bounds.best(Bounds.counting(problem)).time(), timeRivals(problem));
    }

    private Rivals timeRivals(Problem problem) {
        ProgressLine progress = new ProgressLine(output.err(), () -> Double.NaN, () -> "timing the rivals");
        try (progress) {
            return Baselines.timed(problem, search.threads.count());
        }
    }

    private void report(Supplier<?> json, Supplier<List<String>> lines, Supplier<Plot> drawn) {
        output.print(json, lines);
        if (plot != null) {
            drawn.get().write(plot);
        }
    }

    private ValidatedResult evolve(Problem problem, Settings settings, Map<Problem, Rivals> rivals) {
        ValidatedResult result;
        try (SearchProgress progress =
                new SearchProgress(output.err(), settings.budget().time(), interruption)) {
            result = Evolution.run(problem, settings, progress, rivals);
        }
        if (interruption.cancelled()) {
            output.note("interrupted: the best schedule so far is compared, and no further one is evolved");
        }
        if (result.outcome().memoryLimited()) {
            output.note("the search stopped for lack of memory: " + SummaryText.heapAdvice());
        }
        if (result.shortOfVcs()) {
            output.note("the evolved schedule needs "
                    + result.schedule().model().vcs() + " VCs to be free of deadlock, so every schedule gets as many");
        }
        return result;
    }

    private Comparison simulate(Schedule schedule) {
        SimulationOptions machine = SimulationOptions.of(schedule.model()).withThreads(search.threads.count());
        AtomicReference<Double> done = new AtomicReference<>(0.0);
        ProgressLine progress = new ProgressLine(output.err(), done::get, () -> "simulating");
        try (progress) {
            return Comparison.of(
                    schedule, flits.isEmpty() ? Comparison.defaultFlits(schedule) : flits, machine, done::set);
        }
    }
}
