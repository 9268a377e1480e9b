package dev.lockstep.workflow.trace;

import dev.lockstep.format.Csv;
import dev.lockstep.format.trace.ParaverReader;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The bytes that each rank sends to each other one from one time of a trace up to another. */
public final class IterationTraffic {
    private final int ranks;

    /** By sender times ranks plus receiver. */
    private final Map<Long, Long> bytesByPair = new HashMap<>();

    private long messages;
    private long messagesToSelf;
    private long collectiveCalls;

    IterationTraffic(ParaverReader reader, int ranks, long from, long to) {
        this.ranks = ranks;
        reader.readAgain(from, to, block -> {
            block.forEachMessage((time, sender, receiver, bytes) -> {
                if (time >= from && time < to) {
                    add(sender, receiver, bytes);
                }
            });
            collectiveCalls += block.collectiveCalls()
                    .filter(time -> time >= from && time < to)
                    .count();
        });
    }

    /** Those between two ranks. */
    public long messages() {
        return messages;
    }

    public long bytes() {
        return bytesByPair.values().stream().mapToLong(Long::longValue).sum();
    }

    /** The pairs with any bytes. */
    public int pairs() {
        return bytesByPair.size();
    }

    long messagesToSelf() {
        return messagesToSelf;
    }

    long collectiveCalls() {
        return collectiveCalls;
    }

    /** Writes the table that {@code alltoallv:} reads, by sender and then by receiver. */
    void write(Writer out) throws IOException {
        Csv.write(out, "sender", "receiver", "bytes");
        for (long pair : bytesByPair.keySet().stream()
                .mapToLong(Long::longValue)
                .sorted()
                .toArray()) {
            Csv.write(out, List.of(pair / ranks, pair % ranks, Objects.requireNonNull(bytesByPair.get(pair))));
        }
    }

    private void add(int sender, int receiver, long bytes) {
        if (sender == receiver) {
            messagesToSelf++;
            return;
        }
        messages++;
        if (bytes > 0) {
            bytesByPair.merge((long) sender * ranks + receiver, bytes, Long::sum);
        }
    }
}
