package dev.lockstep.bound.capacity;

import dev.lockstep.input.Quantities;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;

/** Channels and ports that work side by side, so that each of some chunks must pass one of them. */
public final class Bottleneck {
    /** A time past every limit. A bound that would be longer is cut to this. */
    private static final long MAX_TIME = 2 * Quantities.MAX_PICOSECONDS;

    /** A channel or a port, which no chunk can reach before its head, and which a chunk leaves with its tail to go. */
    public record Server(Throughput throughput, long head, long tail, boolean port) {}

    /** How many there are of each. */
    private final Map<Server, Long> servers = new LinkedHashMap<>();

    public void add(Server server, long count) {
        if (count > 0) {
            servers.merge(server, count, Long::sum);
        }
    }

    /** The different servers. Each question below takes time in proportion to them. */
    public Set<Server> kinds() {
        return Collections.unmodifiableSet(servers.keySet());
    }

    public long width() {
        return servers.values().stream().mapToLong(Long::longValue).sum();
    }

    /** How many of the servers are ports. */
    public long ports() {
        return servers.entrySet().stream()
                .filter(entry -> entry.getKey().port())
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    /** The chunks for each unit of time, in the long run. */
    public double rate() {
        return servers.entrySet().stream()
                .mapToDouble(entry -> entry.getKey().throughput().rate() * entry.getValue())
                .sum();
    }

    public long minHead() {
        return kinds().stream().mapToLong(Server::head).min().orElse(0);
    }

    public long minTail() {
        return kinds().stream().mapToLong(Server::tail).min().orElse(0);
    }

    /** The same servers with no heads and no tails. */
    public Bottleneck withoutDelays() {
        Bottleneck plain = new Bottleneck();
        servers.forEach((server, count) -> plain.add(new Server(server.throughput(), 0, 0, server.port()), count));
        return plain;
    }

    /** The most chunks with at least this head and this tail that can pass in a schedule of some time, rounded up. */
    public double capacity(long time, long head, long tail) {
        double chunks = 0;
        for (Map.Entry<Server, Long> entry : servers.entrySet()) {
            Server server = entry.getKey();
            long window = time - Math.max(head, server.head()) - Math.max(tail, server.tail());
            chunks = Math.nextUp(chunks + Math.nextUp(server.throughput().within(window) * entry.getValue()));
        }
        return chunks;
    }

    /** The least time in which so many chunks with at least this head and this tail can pass. */
    public long time(long chunks, long head, long tail) {
        return chunks == 0 ? 0 : firstAbove(0, time -> capacity(time, head, tail) >= chunks);
    }

    /** A time that suffices, and one less than which does not, by galloping search from one that does not. */
    public static long firstAbove(long tooShort, LongPredicate suffices) {
        long low = tooShort;
        long stride = 1;
        while (low + stride < MAX_TIME && !suffices.test(low + stride)) {
            low += stride;
            stride *= 2;
        }
        long high = Math.min(MAX_TIME, low + stride);
        while (high - low > 1) {
            long middle = (low + high) >>> 1;
            if (suffices.test(middle)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return high;
    }
}
