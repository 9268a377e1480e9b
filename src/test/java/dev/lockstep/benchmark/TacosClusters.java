package dev.lockstep.benchmark;

import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.Budgets;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Outcome;
import dev.lockstep.search.Searches;
import dev.lockstep.simulate.message.SizedProblems;
import dev.lockstep.workflow.CollectiveOptions;
import dev.lockstep.workflow.Durations;
import dev.lockstep.workflow.Evolution;
import dev.lockstep.workflow.ProblemRequest;
import dev.lockstep.workflow.SearchLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Sets the CPU time in which Lockstep matches TACOS's best allgather beside that of the run of TACOS which found it. Both
 * work in TACOS's model, with {@code --hold-latency --packing off}. Our time is that of the whole process, so the first network also pays for loading classes.
 */
@Command(name = "TacosClusters", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class TacosClusters implements Callable<Integer> {
    private static final String MACHINES = "a100:";

    @Parameters(
            index = "0",
            description = "TACOS with a main program that reads its links, as docs/compare.md describes.")
    String binary = "";

    @Parameters(
            index = "1..*",
            description = "Network files, or a100:N for N machines like those of topologies/a100x4.edges.")
    List<String> networks =
            List.of("topologies/dgx1.edges", "topologies/a100x4.edges", "topologies/mi250x2.edges", MACHINES + 32);

    @Option(names = "--size")
    String size = "1GB";

    @Option(names = "--chunks", split = ",", description = "TACOS runs once with each.")
    List<Integer> chunks = List.of(1, 4, 16);

    @Option(names = "--time", description = "For Lockstep's search, and as the limit of each run of TACOS.")
    String time = "60s";

    private record TacosRun(int chunks, double microseconds, double cpuSeconds) {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new TacosClusters()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        System.out.println(
                "network,TACOS chunks,TACOS us,TACOS CPU s,CPU s to match it,TACOS / ours,final us,bound us,CPU s in all");
        for (String network : networks) {
            Problem problem = problem(network);
            List<TacosRun> runs = new ArrayList<>();
            for (int count : chunks) {
                tacos(problem, count).ifPresent(runs::add);
            }
            compare(
                    network,
                    problem,
                    runs.stream()
                            .min(Comparator.comparingDouble(TacosRun::microseconds))
                            .orElse(new TacosRun(0, Double.NaN, Double.NaN)));
        }
        return 0;
    }

    /** A figure that was not reached in time is NaN. */
    private void compare(String name, Problem problem, TacosRun theirs) {
        List<Double> whenAhead = new ArrayList<>();
        double start = Tacos.cpuSeconds();
        Outcome outcome = Evolution.run(
                        problem,
                        Searches.settings(Budgets.time(Durations.parse(time)), 1, SearchLimits.allCores()),
                        new Monitor() {
                            @Override
                            public void improved(Outcome best) {
                                if (Quantities.microseconds(best.schedule().time()) <= theirs.microseconds()) {
                                    whenAhead.add(Tacos.cpuSeconds() - start);
                                }
                            }
                        })
                .outcome();
        double ours = whenAhead.isEmpty() ? Double.NaN : whenAhead.get(0);
        System.out.printf(
                Locale.ROOT,
                "%s,%d,%.2f,%.3f,%.3f,%.3f,%.2f,%.2f,%.1f%n",
                name,
                theirs.chunks(),
                theirs.microseconds(),
                theirs.cpuSeconds(),
                ours,
                theirs.cpuSeconds() / ours,
                Quantities.microseconds(outcome.schedule().time()),
                Quantities.microseconds(outcome.bound().time()),
                Tacos.cpuSeconds() - start);
    }

    /** Empty if it does not end in time. */
    private Optional<TacosRun> tacos(Problem problem, int count) throws IOException {
        int nodes = problem.network().terminals();
        StringBuilder input = new StringBuilder(
                nodes + " " + count + " " + problem.collective().bytes() / nodes / count + "\n");
        for (SwitchlessNetwork.Link link : SwitchlessNetwork.linksOf(problem.network())) {
            input.append(link.from() + " " + link.to() + " " + link.bandwidth() / (double) (1 << 30) + " "
                    + Quantities.microseconds(link.latency()) + "\n");
        }
        String report = Tacos.timed(
                input.toString(), "timeout", Double.toString(Durations.seconds(Durations.parse(time))), binary);
        // The shell's account comes first only if the program was ended before it printed anything.
        return report.strip().startsWith("real")
                ? Optional.empty()
                : Optional.of(new TacosRun(count, Tacos.number(report, "Collective Time:"), Tacos.cpuSeconds(report)));
    }

    private Problem problem(String network) {
        ProblemRequest request = ProblemRequest.of(network, "allgather")
                .withOptions(CollectiveOptions.NONE.withBytes(Quantities.bytes("--size", size)))
                .withModel(ModelOptions.NONE.with("hold-latency", "on").with("packing", "off"));
        return network.startsWith(MACHINES)
                ? request.resolve(machines(Integer.parseInt(network.substring(MACHINES.length()))), note -> {})
                : request.resolve(note -> {});
    }

    private static Network machines(int count) {
        return SizedProblems.network(
                8 * count,
                IntStream.range(0, 8 * count)
                        .mapToObj(gpu -> "%1$d nvs%2$d 300 0.35, %1$d nic%1$d 25 0, nic%1$d ib%3$d 25 1.3"
                                .formatted(gpu, gpu / 8, gpu % 2))
                        .collect(Collectors.joining(", ")));
    }
}
