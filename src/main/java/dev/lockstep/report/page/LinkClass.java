package dev.lockstep.report.page;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The channels that have the same figures, which are given in words, such as {@code 300 GB/s, 0.35 us}. */
record LinkClass(String figures, List<Integer> channels) {
    /** The fastest first. There are none unless the network has figures that count under the model. */
    static List<LinkClass> of(Network network, Model model) {
        boolean inBytes = model.costs() instanceof Costs.Bytes;
        boolean ownLatencies = model.switching() != Switching.TDM
                && IntStream.range(0, network.channels())
                        .anyMatch(channel -> network.figures(channel).cycles() != ChannelFigures.UNSTATED);
        if (!inBytes && !ownLatencies) {
            return List.of();
        }
        Comparator<ChannelFigures> fastestFirst = inBytes
                ? Comparator.comparingLong(ChannelFigures::bandwidth)
                        .reversed()
                        .thenComparingLong(ChannelFigures::latency)
                : Comparator.comparingInt(figures -> cycles(figures, model));
        Map<ChannelFigures, List<Integer>> classes = IntStream.range(0, network.channels())
                .boxed()
                .collect(groupingBy(network::figures, () -> new TreeMap<>(fastestFirst), toList()));
        return classes.entrySet().stream()
                .map(entry -> new LinkClass(describe(entry.getKey(), model), entry.getValue()))
                .toList();
    }

    private static String describe(ChannelFigures figures, Model model) {
        return model.costs() instanceof Costs.Bytes
                ? Quantities.formatBandwidth((double) figures.bandwidth()) + ", "
                        + Quantities.formatTime(figures.latency())
                : Plural.count(cycles(figures, model), "cycle");
    }

    private static int cycles(ChannelFigures figures, Model model) {
        return figures.cyclesOr(model.flitCosts().router().linkLatency());
    }
}
