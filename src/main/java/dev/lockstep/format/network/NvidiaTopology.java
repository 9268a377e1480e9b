package dev.lockstep.format.network;

import static dev.lockstep.network.ChannelFigures.UNSTATED;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The network that a matrix of {@code nvidia-smi topo -m} stands for. The GPUs are the terminals. The matrix shows neither
 * switches nor speeds, so this class assumes them, says so in notes, and takes modifiers that ask for something else.
 */
final class NvidiaTopology {
    private static final Pattern MODIFIER = Pattern.compile("(?i)\\h*(nvswitch|direct|pcie)\\h*(?:(?<=[eE]):(.*))?");

    /** The NVLinks of one GPU. A matrix that would give it more shows each GPU's total into a switch. */
    private static final int MAX_LINKS = 18;

    // docs/networks.md gives the sources of these figures. A path through a switch has two links of half the latency.
    private static final long NVLINK_BANDWIDTH = 25_000_000_000L;
    private static final long PCIE_BANDWIDTH = 12_000_000_000L;
    private static final long PICOSECONDS_BETWEEN_GPUS = 700_000;

    private final NetworkFile file;
    private final NvidiaMatrix matrix;
    private final NamedNetworkBuilder builder;
    private final Map<String, String> modifiers = new HashMap<>();
    private final Set<String> assumptions = new LinkedHashSet<>();

    private NvidiaTopology(NetworkFile file, List<String> typed) {
        this.file = file;
        matrix = new NvidiaMatrix(file);
        builder = new NamedNetworkBuilder(file);
        typed.stream()
                .map(MODIFIER::matcher)
                .filter(Matcher::matches)
                .forEach(found -> modifiers.put(Names.fold(found.group(1)), Objects.toString(found.group(2), "")));
        if (modifiers.containsKey("nvswitch") && modifiers.containsKey("direct")) {
            throw new InputException("+nvswitch and +direct are two readings of " + file + ": give one");
        }
    }

    static boolean isModifier(String typed) {
        return MODIFIER.matcher(typed).matches();
    }

    static Network read(NetworkFile file, List<String> modifiers) {
        return new NvidiaTopology(file, modifiers).build();
    }

    private Network build() {
        IntStream.range(0, matrix.gpus()).forEach(gpu -> builder.add(matrix.name(gpu), false));
        List<List<Integer>> islands = matrix.islands();
        List<List<Integer>> linked =
                islands.stream().filter(island -> island.size() > 1).toList();
        for (int i = 0; i < linked.size(); i++) {
            connect(linked.get(i), linked.size() == 1 ? "nvswitch" : "nvswitch" + i);
        }
        if (islands.size() > 1 || modifiers.containsKey("pcie")) {
            connectOverPcie(linked.isEmpty());
            assumptions.add((islands.size() > 1 ? "NVLinks do not join all GPUs, so each has" : "each GPU has")
                    + " one link into the switch 'pcie', whatever the PCIe tree; NICs are left out");
        } else {
            assumptions.add("PCIe and NICs are left out; add +pcie to the file's name for PCIe");
        }
        assumptions.forEach(file::note);
        return builder.build();
    }

    private void connect(List<Integer> island, String switchName) {
        boolean fitsSwitch = island.stream()
                .allMatch(from -> island.stream()
                        .allMatch(to -> from.equals(to)
                                || matrix.links(from, to) == Math.min(matrix.mostLinks(from), matrix.mostLinks(to))));
        if (modifiers.containsKey("nvswitch") && !fitsSwitch) {
            throw new InputException(
                    file + " does not fit +nvswitch, where each pair shows the smaller of its two GPUs'"
                            + " totals: remove +nvswitch");
        }
        boolean ambiguous = fitsSwitch && island.size() > 2 && !modifiers.containsKey("direct");
        if (modifiers.containsKey("nvswitch")
                || (ambiguous && island.stream().anyMatch(gpu -> matrix.allLinks(gpu) > MAX_LINKS))) {
            assumptions.add("read NV# as each GPU's links into one switch; for links between the pairs, add +direct to"
                    + " the file's name" + (modifiers.containsKey("nvswitch") ? " in place of +nvswitch" : ""));
            builder.add(switchName, true);
            island.forEach(
                    gpu -> builder.connect(matrix.name(gpu), switchName, matrix.mostLinks(gpu), false, nvLink(2)));
            return;
        }
        assumptions.add("read NV# as links between the pairs"
                + (ambiguous
                        ? "; if they are each GPU's links into an NVSwitch, add +nvswitch to the file's name"
                        : ""));
        for (int from : island) {
            for (int to : island) {
                if (matrix.links(from, to) > 0) {
                    builder.connect(matrix.name(from), matrix.name(to), matrix.links(from, to), true, nvLink(1));
                }
            }
        }
    }

    private void connectOverPcie(boolean alone) {
        String typed = modifiers.getOrDefault("pcie", "");
        long bandwidth = UNSTATED;
        if (!typed.isEmpty()) {
            bandwidth =
                    FigureParser.bandwidth("the bandwidth after +pcie", typed).bandwidth();
        } else if (wantsFigures() && !(alone && file.options().bandwidth() != null)) {
            bandwidth = PCIE_BANDWIDTH;
            assumptions.add("assumed " + Quantities.formatBandwidth((double) bandwidth)
                    + " each way for PCIe; for another, add as in +pcie:24GB/s to the file's name");
        }
        ChannelFigures figures = new ChannelFigures(bandwidth, picoseconds(2), UNSTATED);
        builder.add("pcie", true);
        IntStream.range(0, matrix.gpus()).forEach(gpu -> builder.connect(matrix.name(gpu), "pcie", 1, false, figures));
    }

    /** The figures of one NVLink on a path of so many hops. Those that the user gives are filled in later. */
    private ChannelFigures nvLink(int hops) {
        boolean assumed = wantsFigures() && file.options().bandwidth() == null;
        if (assumed) {
            assumptions.add("assumed " + Quantities.formatBandwidth((double) NVLINK_BANDWIDTH)
                    + " each way for each NVLink; nvidia-smi nvlink -s shows yours, and --bandwidth sets it");
        }
        return new ChannelFigures(assumed ? NVLINK_BANDWIDTH : UNSTATED, picoseconds(hops), UNSTATED);
    }

    private long picoseconds(int hops) {
        if (!wantsFigures() || file.options().latency() != null) {
            return UNSTATED;
        }
        assumptions.add("assumed " + Quantities.formatTime(PICOSECONDS_BETWEEN_GPUS)
                + " from GPU to GPU; --latency sets that of each link");
        return PICOSECONDS_BETWEEN_GPUS / hops;
    }

    private boolean wantsFigures() {
        return file.use() == FigureUse.BYTES || file.use() == FigureUse.DESCRIPTION;
    }
}
