package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBandwidth;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.workflow.ValidatedResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the summary of a search adds for a schedule in bytes: its pieces, its bandwidths and the links that limit it. */
record ByteDetails(ValidatedResult result) {

    Map<String, Object> json() {
        CollectiveBandwidth bandwidth = bandwidth();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("bytes", collective().bytes());
        json.put("chunks", collective().chunks());
        json.put("algbw", bandwidth.algbw());
        json.put("busbw", bandwidth.busbw());
        json.put("bottleneck", limit().names());
        return json;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        limit().text().ifPresent(text -> lines.add("  limit   " + text));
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

    private LimitingLinks limit() {
        return new LimitingLinks(result.problem(), result.outcome().bound());
    }

    private CollectiveBandwidth bandwidth() {
        return CollectiveBandwidth.of(collective(), result.outcome().time());
    }

    private Collective collective() {
        return result.schedule().collective();
    }
}
