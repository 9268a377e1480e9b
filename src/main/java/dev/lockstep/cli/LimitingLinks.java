package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Problem;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** The channels that a bound in bytes shows to be scarce, with parallel ones as one. */
final class LimitingLinks {
    private static final int MAX_SHOWN = 6;

    private final Network network;
    private final List<Integer> channels;

    LimitingLinks(Problem problem, Bound bound) {
        Network stated = problem.network();
        network = stated.merged();
        channels = bound.bottleneck().stream()
                .map(channel -> network.channel(stated.from(channel), stated.to(channel)))
                .distinct()
                .toList();
    }

    List<String> names() {
        return channels.stream().map(network::describe).toList();
    }

    /** As in {@code 16 channels of 25 GB/s: 0->ib, 1->ib, ...}; empty if the bound names none. */
    Optional<String> text() {
        if (channels.isEmpty()) {
            return Optional.empty();
        }
        LongSummaryStatistics rates = channels.stream()
                .mapToLong(channel -> network.figures(channel).bandwidth())
                .summaryStatistics();
        return Optional.of(Plural.count(channels.size(), "channel") + " of "
                + Quantities.formatBandwidth((double) rates.getMin())
                + (rates.getMax() > rates.getMin() ? " to " + Quantities.formatBandwidth((double) rates.getMax()) : "")
                + ": " + String.join(", ", names().subList(0, Math.min(MAX_SHOWN, channels.size())))
                + (channels.size() > MAX_SHOWN
                        ? " and " + (channels.size() - MAX_SHOWN) + " more, which --json lists"
                        : ""));
    }
}
