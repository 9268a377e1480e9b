package dev.lockstep.benchmark;

import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.Budgets;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Outcome;
import dev.lockstep.search.Searches;
import dev.lockstep.workflow.CollectiveOptions;
import dev.lockstep.workflow.Durations;
import dev.lockstep.workflow.Evolution;
import dev.lockstep.workflow.ProblemRequest;
import dev.lockstep.workflow.SearchLimits;
import dev.lockstep.workflow.compare.Baselines;
import dev.lockstep.workflow.compare.Standing;
import dev.lockstep.workflow.compare.TimedComparison;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks that no rival of {@code compare} is more than 1% ahead of the evolved schedule, and exits with 1 if one is. */
@Command(name = "RivalMargins", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class RivalMargins implements Callable<Integer> {
    private static final double ALLOWED_RATIO = 1.01;

    @Parameters(description = "A directory of edge lists whose links have bandwidths.")
    Path directory = Path.of("");

    @Option(names = "--networks", description = "A regular expression for their names, without .edges.")
    String networks = ".*";

    @Option(names = "--collectives", split = ",")
    List<String> collectives = List.of("allgather", "allreduce", "alltoall");

    @Option(names = "--sizes", split = ",")
    List<String> sizes = List.of("1KB", "32KB", "1MB", "32MB", "1GB");

    @Option(names = "--startups", split = ",")
    List<String> startups = List.of("0", "2us");

    @Option(names = "--time", description = "For each search.")
    String time = "10s";

    @Option(names = "--threads")
    int threads = SearchLimits.allCores();

    @Option(names = "--seed")
    long seed = SearchLimits.DEFAULT_SEED;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new RivalMargins()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        System.out.println("network,collective,size,startup,bound,evolved,rival,rival time,rival / evolved,verdict");
        List<Boolean> passed = new ArrayList<>();
        for (Path network : files()) {
            for (String collective : collectives) {
                for (String size : sizes) {
                    startups.forEach(startup -> passed.add(check(network, collective, size, startup)));
                }
            }
        }
        int lost = Collections.frequency(passed, false);
        System.out.println(
                "A rival is more than 1% ahead in " + lost + " of " + Plural.count(passed.size(), "case") + ".");
        return passed.isEmpty() || lost > 0 ? 1 : 0;
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.list(directory)) {
            return all.filter(file -> file.getFileName().toString().matches("(" + networks + ")\\.edges"))
                    .sorted()
                    .toList();
        }
    }

    private boolean check(Path network, String collective, String size, String startup) {
        Problem problem = ProblemRequest.of(network.toString(), collective)
                .withOptions(CollectiveOptions.NONE.withBytes(Quantities.bytes("--sizes", size)))
                .withModel(ModelOptions.NONE.with("startup", startup))
                .resolve(note -> {});
        Outcome outcome = Evolution.run(
                        problem, Searches.settings(Budgets.time(Durations.parse(time)), seed, threads), Monitor.NONE)
                .outcome();
        TimedComparison comparison = TimedComparison.of(
                problem, outcome.schedule(), outcome.bound().time(), Baselines.timed(problem, threads));
        Standing standing = comparison.standing();
        if (standing.rivalTime() < comparison.bound()) {
            throw new IllegalStateException(
                    "'" + standing.rival() + "' beats the lower bound of " + problem + " at " + size);
        }
        boolean passed = standing.evolved() <= ALLOWED_RATIO * standing.rivalTime();
        System.out.printf(
                Locale.ROOT,
                "%s,%s,%s,%s,%.3f,%.3f,%s,%.3f,%.3f,%s%n",
                network.getFileName(),
                collective,
                size,
                startup,
                Quantities.microseconds(comparison.bound()),
                Quantities.microseconds(standing.evolved()),
                standing.rival(),
                Quantities.microseconds(standing.rivalTime()),
                standing.speedup(),
                passed ? "ok" : "BEHIND");
        return passed;
    }
}
