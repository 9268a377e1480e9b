package dev.lockstep.cli;

import dev.lockstep.format.InputFile;
import dev.lockstep.format.OutputFile;
import dev.lockstep.format.PacketFile;
import dev.lockstep.format.network.FigureUse;
import dev.lockstep.format.network.LinkOptions;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.report.ChannelLoads;
import dev.lockstep.report.LoadCurve;
import dev.lockstep.schedule.Model;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.engine.LinkLatencies;
import dev.lockstep.simulate.traffic.RoutingFunction;
import dev.lockstep.simulate.traffic.TrafficMeasurement;
import dev.lockstep.simulate.traffic.TrafficPattern;
import dev.lockstep.simulate.traffic.TrafficSimulator;
import dev.lockstep.simulate.traffic.TrafficSimulator.Window;
import dev.lockstep.workflow.SearchLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures a network under synthetic traffic or a list of timed packets. */
@Command(
        name = "traffic",
        description = "Measure a network's latency and throughput under synthetic traffic or your own packets.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep traffic mesh:8x8 --pattern uniform --rate 0.1,0.2,0.3",
            "  lockstep traffic torus:8x8 --pattern tornado -o load.csv -o load.svg",
            "  lockstep traffic mesh:8x8 --rate 0.25 --channels heat.svg",
            "  lockstep traffic petersen --packets packets.csv",
            "",
            "The exit code is 1 for a deadlock."
        })
final class TrafficCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "NETWORK", description = "A spec such as mesh:8x8, or a network file.")
    String spec = "";

    @Option(
            names = "--pattern",
            paramLabel = "NAME",
            completionCandidates = Patterns.class,
            description = "uniform (default), transpose, bitcomp, bitrev, shuffle, tornado, neighbor, hotspot"
                    + " or hotspot:NODES.")
    String pattern = "uniform";

    @Option(
            names = "--rate",
            paramLabel = "R",
            split = ",",
            defaultValue = "0.02,0.05,0.1,0.15,0.2,0.25,0.3,0.4,0.5,0.6,0.8,1",
            description = "Offered loads in flits per terminal and cycle (default: twelve from 0.02 to 1).")
    List<Double> rates = new ArrayList<>();

    @Option(names = "--warmup", paramLabel = "N", description = "Cycles before measuring (default: 10000).")
    int warmup = Window.DEFAULT.warmup();

    @Option(names = "--cycles", paramLabel = "N", description = "Cycles to measure (default: 30000).")
    int cycles = Window.DEFAULT.cycles();

    @Option(
            names = "--packets",
            paramLabel = "FILE",
            description = "Run a CSV of cycle, source, destination and optionally flits, in place of a pattern.")
    @Nullable
    Path packets;

    @Option(
            names = "--routing",
            paramLabel = "RULE",
            completionCandidates = Rules.class,
            description =
                    "dimension-order (default on grids), up-down (elsewhere), or minimal or least-latency, which can deadlock.")
    @Nullable
    String routing;

    @Option(names = "--vcs", paramLabel = "V", description = "Virtual channels per channel (default: 2).")
    int vcs = Model.DEFAULT.vcs();

    @Option(names = "--flits", paramLabel = "N", description = "Length of a packet, head included (default: 16).")
    int flits = SimulationOptions.DEFAULT.flits();

    @Mixin
    RouterFlags router = new RouterFlags();

    @Option(names = "--seed", paramLabel = "N", description = "The random seed (default: 1).")
    long seed = SearchLimits.DEFAULT_SEED;

    @Mixin
    ThreadsFlag threads = new ThreadsFlag();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the table (.csv) or the latency-load plot (.svg, .png, .pdf). Repeatable.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--channels",
            paramLabel = "FILE",
            description = "Save the load of each channel as a table (.csv) or a heat map (.svg). Repeatable.")
    List<Path> channelFiles = new ArrayList<>();

    @Mixin
    Output output = new Output();

    static final class Patterns extends CompletionCandidates {
        Patterns() {
            super(TrafficPattern.Name.class);
        }
    }

    static final class Rules extends CompletionCandidates {
        Rules() {
            super(RoutingFunction.RoutingAlgorithm.class);
        }
    }

    @Override
    public Integer call() throws IOException {
        requireConsistent();
        SimulationOptions options = SimulationOptions.of(router.options().resolve())
                .withFlits(flits)
                .withJitter(0, seed)
                .withThreads(threads.count());
        Network network = NetworkLoader.load(spec, LinkOptions.of(FigureUse.CYCLES), output::note);
        List<Path> results = requireWritable(network);
        RoutingFunction.RoutingAlgorithm rule = routing == null
                ? RoutingFunction.RoutingAlgorithm.defaultFor(network, new LinkLatencies(network, options.router()))
                : Names.parse(RoutingFunction.RoutingAlgorithm.class, "routing", routing);
        TrafficSimulator traffic = new TrafficSimulator(network, rule, vcs, options);
        List<TrafficMeasurement> points = packets == null
                ? sweep(traffic, network)
                : List.of(traffic.replay(PacketFile.read(packets, network, flits, output::note)));
        LoadCurve curve = new LoadCurve(
                (packets == null ? pattern + " traffic" : packets) + " on " + network + " (" + Names.of(rule)
                        + " routing, " + Plural.count(vcs, "VC") + " of "
                        + Plural.count(options.router().buffer(), "flit") + ")",
                points);
        TrafficSummary summary = new TrafficSummary(network, curve);
        output.print(summary::json, () -> summary.lines(packets == null));
        files.forEach(curve::write);
        channelFiles.forEach(new ChannelLoads(network, curve)::write);
        results.forEach(file -> output.note("wrote " + OutputFile.name(file)));
        return points.stream().anyMatch(TrafficMeasurement::deadlocked) ? Main.NO : Main.DONE;
    }

    /** Returns all the files to be written. */
    private List<Path> requireWritable(Network network) throws IOException {
        files.forEach(LoadCurve::requireFormat);
        for (Path file : channelFiles) {
            ChannelLoads.requireFormat(network, file);
            for (Path other : files) {
                if (ResultFiles.isSameFile(file, other)) {
                    throw new InputException("--channels and -o both name " + file + ": give each a file of its own");
                }
            }
        }
        List<Path> results =
                Stream.concat(files.stream(), channelFiles.stream()).toList();
        Path source = InputFile.path(spec);
        ResultFiles.requireWritable(results, packets == null ? List.of(source) : List.of(source, packets));
        return results;
    }

    private void requireConsistent() {
        if (pattern.matches("(?is)[^:]*\\.[ct]sv")) {
            throw new InputException("a file of timed packets is no pattern: write --packets " + pattern);
        }
        for (String option : List.of("--pattern", "--rate", "--warmup", "--cycles")) {
            if (packets != null && output.spec.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new InputException("--packets says when and where each packet goes: drop " + option);
            }
        }
    }

    @SuppressWarnings("try")
    private List<TrafficMeasurement> sweep(TrafficSimulator traffic, Network network) {
        TrafficPattern destinations = TrafficPattern.parse(network, pattern, seed);
        AtomicInteger done = new AtomicInteger();
        try (ProgressLine ignored = new ProgressLine(
                output.err(), () -> done.doubleValue() / rates.size(), () -> done + " of " + rates.size() + " rates")) {
            return traffic.sweep(destinations, rates, new Window(warmup, cycles), done::incrementAndGet);
        }
    }
}
