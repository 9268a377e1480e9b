package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBandwidth;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.workflow.ValidatedResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Collectors;

/** What the summary of a search adds for a schedule in bytes: its pieces, its bandwidths and the links that limit it. */
record ByteDetails(ValidatedResult result) {
    private static final int MAX_LINKS_SHOWN = 6;

    Map<String, Object> json() {
        CollectiveBandwidth bandwidth = bandwidth();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("bytes", collective().bytes());
        json.put("chunks", collective().chunks());
        json.put("algbw", bandwidth.algbw());
        json.put("busbw", bandwidth.busbw());
        json.put("bottleneck", bottleneck().stream().map(network()::describe).toList());
        return json;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        if (!bottleneck().isEmpty()) {
            lines.add("  limit   " + limit());
        }
        lines.add("  speed   " + SummaryText.speed(bandwidth()));
        lines.add("  pieces  " + pieces());
        return lines;
    }

    private String pieces() {
        long packed = result.schedule().stream().filter(Transfer::isPacked).count();
        return collective().chunks() + " for each block"
                + (result.problem().collective().anyChunks() ? ", chosen by the search" : "")
                + (packed == 0 ? "" : "; several are packed in " + Plural.count(packed, "transfer"));
    }

    /** As in {@code 16 channels of 25 GB/s: 0->ib, 1->ib, ...}. */
    private String limit() {
        List<Integer> channels = bottleneck();
        LongSummaryStatistics rates = channels.stream()
                .mapToLong(channel -> network().figures(channel).bandwidth())
                .summaryStatistics();
        return Plural.count(channels.size(), "channel") + " of " + Quantities.formatBandwidth((double) rates.getMin())
                + (rates.getMax() > rates.getMin() ? " to " + Quantities.formatBandwidth((double) rates.getMax()) : "")
                + ": "
                + channels.stream()
                        .limit(MAX_LINKS_SHOWN)
                        .map(network()::describe)
                        .collect(Collectors.joining(", "))
                + (channels.size() > MAX_LINKS_SHOWN
                        ? " and " + (channels.size() - MAX_LINKS_SHOWN) + " more, which --json lists"
                        : "");
    }

    private List<Integer> bottleneck() {
        return result.outcome().bound().bottleneck();
    }

    private CollectiveBandwidth bandwidth() {
        return CollectiveBandwidth.of(collective(), result.schedule().time());
    }

    private Collective collective() {
        return result.schedule().collective();
    }

    private Network network() {
        return result.problem().network().merged();
    }
}
