package dev.lockstep.cli;

import dev.lockstep.format.InputFile;
import dev.lockstep.format.network.FigureUse;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Families;
import dev.lockstep.network.Family;
import dev.lockstep.network.Modifiers;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkMetrics;
import dev.lockstep.workflow.LinkDefaults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures and converts a network, or lists the families. */
@Command(
        name = "network",
        description = "Print a network's size, distances and link speeds, convert it, or list the families.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep network",
            "  lockstep network torus:4x4x4",
            "  lockstep network mesh:6x6 --fail-node 14 --fail-link 3-4 -o damaged.edges",
            "  lockstep network topologies/dgx1.edges -o dgx1.graphml",
            "  lockstep network torus:4x4 --bandwidth 50GB/s --latency 0.5us -o torus.edges"
        })
final class NetworkCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "NETWORK",
            description = "A spec such as mesh:4x4, or a network file. Without it, the families are listed.")
    @Nullable
    String specOrFile;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the network as .edges, .csv, .dot, .graphml, .gml, .anynet or .json (msccl-tools).")
    @Nullable
    Path file;

    @Mixin
    LinkFlags links = new LinkFlags();

    @Mixin
    FaultFlags faults = new FaultFlags();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        if (specOrFile != null) {
            if (file != null) {
                ResultFiles.requireWritable(List.of(file), List.of(InputFile.path(specOrFile)));
            }

            describe(faults.apply(
                    NetworkLoader.load(specOrFile, links.defaults().optionsFor(FigureUse.DESCRIPTION), output::note)));
        } else if (file == null
                && links.defaults().equals(LinkDefaults.NONE)
                && faults.links.isEmpty()
                && faults.nodes.isEmpty()) {
            output.print(NetworkCommand::familiesJson, NetworkCommand::familyLines);
        } else {
            throw new InputException("the network is missing: name a spec such as mesh:4x4, or a file");
        }
        return Main.DONE;
    }

    private void describe(Network network) {
        if (file != null) {
            NetworkLoader.write(network, file, output::note);
        }
        NetworkMetrics measures = NetworkMetrics.of(network);
        output.print(() -> json(network, measures), () -> lines(network, measures));
    }

    private static Map<String, Object> json(Network network, NetworkMetrics measures) {
        boolean connected = measures.disconnectedPair().isEmpty();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("network", network.label());
        json.put("nodes", network.nodes());
        json.put("terminals", network.terminals());
        json.put("switches", network.nodes() - network.terminals());
        json.put("links", measures.links());
        json.put("channels", network.channels());
        json.put("minDegree", measures.minDegree());
        json.put("maxDegree", measures.maxDegree());
        json.put("connected", connected);
        json.put("diameter", connected ? measures.diameter() : null);
        json.put("meanDistance", connected ? measures.meanDistance() : null);
        SortedSet<Long> bandwidths = stated(network, ChannelFigures::bandwidth);
        json.put("minBandwidth", bandwidths.isEmpty() ? null : bandwidths.first());
        json.put("maxBandwidth", bandwidths.isEmpty() ? null : bandwidths.last());
        SortedSet<Long> times = stated(network, ChannelFigures::picoseconds);
        List<Number> latencies = new ArrayList<>(stated(network, ChannelFigures::cycles));
        times.forEach(time -> latencies.add(Quantities.microseconds(time)));
        json.put("minLatency", latencies.isEmpty() ? null : latencies.get(0));
        json.put("maxLatency", latencies.isEmpty() ? null : latencies.get(latencies.size() - 1));
        json.put("latencyUnit", latencies.isEmpty() ? null : times.isEmpty() ? "cycles" : "us");
        return json;
    }

    private List<String> lines(Network network, NetworkMetrics measures) {
        int minDegree = measures.minDegree();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("nodes", nodes(network)));
        rows.add(List.of("channels", channels(network, measures)));
        rows.add(List.of(
                "degree", minDegree + (minDegree == measures.maxDegree() ? "" : " to " + measures.maxDegree())));
        if (measures.disconnectedPair().isEmpty()) {
            rows.add(List.of("diameter", Plural.count(measures.diameter(), "hop")));
            rows.add(List.of("mean distance", String.format(Locale.ROOT, "%.3f hops", measures.meanDistance())));
        }
        range(network, ChannelFigures::bandwidth, NetworkCommand::bandwidth)
                .ifPresent(range -> rows.add(List.of("bandwidth", range)));
        range(network, ChannelFigures::picoseconds, Quantities::formatTime)
                .or(() -> range(network, ChannelFigures::cycles, cycles -> Plural.count(cycles, "cycle")))
                .ifPresent(range -> rows.add(List.of("latency", range)));
        List<String> lines = new ArrayList<>(List.of(network.label()));
        SummaryText.table("ll", rows).forEach(line -> lines.add("  " + line));
        measures.disconnectedPair().ifPresent(gap -> lines.add("The network is split: " + gap + "."));
        if (file != null) {
            lines.add("Saved to " + file + ".");
        }
        return lines;
    }

    /** The values of a figure among the channels that state it. */
    private static SortedSet<Long> stated(Network network, ToLongFunction<ChannelFigures> figure) {
        return values(network, figure)
                .filter(value -> value != ChannelFigures.UNSTATED)
                .boxed()
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static LongStream values(Network network, ToLongFunction<ChannelFigures> figure) {
        return IntStream.range(0, network.channels()).mapToObj(network::figures).mapToLong(figure);
    }

    private static Optional<String> range(
            Network network, ToLongFunction<ChannelFigures> figure, LongFunction<String> format) {
        SortedSet<Long> values = stated(network, figure);
        if (values.isEmpty()) {
            return Optional.empty();
        }
        long silent = values(network, figure)
                .filter(value -> value == ChannelFigures.UNSTATED)
                .count();
        return Optional.of(format.apply(values.first())
                + (values.size() == 1 ? "" : " to " + format.apply(values.last()))
                + (silent == 0 ? "" : "; none stated for " + Plural.count(silent, "channel")));
    }

    /** In bytes, as for GPUs, and in bits, as for networks. */
    private static String bandwidth(long bytesPerSecond) {
        return Quantities.formatBandwidth((double) bytesPerSecond) + " ("
                + Quantities.formatBandwidth(8.0 * bytesPerSecond).replace('B', 'b') + ")";
    }

    private static String nodes(Network network) {
        int switches = network.nodes() - network.terminals();
        return Plural.count(network.terminals(), "terminal")
                + (switches == 0
                        ? ""
                        : String.format(Locale.ROOT, ", %,d switch%s", switches, switches > 1 ? "es" : ""));
    }

    private static String channels(Network network, NetworkMetrics measures) {
        int oneWay = network.channels() - 2 * measures.links();
        return String.format(Locale.ROOT, "%,d (", network.channels())
                + Plural.count(measures.links(), "link")
                + (oneWay == 0 ? ")" : ", " + Plural.count(oneWay, "one-way channel") + ")");
    }

    private static Map<String, Object> familiesJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("families", Families.all());
        json.put("modifiers", Modifiers.all());
        return json;
    }

    private static List<String> familyLines() {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Spec", "Example", "Network")));
        Families.all().forEach(family -> rows.add(row("", family)));
        Modifiers.all().forEach(modifier -> rows.add(row("NETWORK+", modifier)));
        return SummaryText.table("lll", rows);
    }

    private static List<String> row(String before, Family family) {
        return List.of(before + family.usage(), family.example(), family.description());
    }
}
