package dev.lockstep.simulate.message;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What running transfers in bytes showed. Times are in picoseconds. Messages are numbered in the order in which they
 * were given, which for a schedule is that of {@link Schedule#stream}.
 */
public final class MessageSimulation {
    /** The start and arrival of a message whose data never came. */
    public static final long NEVER = -1;

    private final MessageTable table;
    private final long[] starts;
    private final long[] arrivals;

    MessageSimulation(MessageTable table, long[] starts, long[] arrivals) {
        this.table = table;
        this.starts = starts;
        this.arrivals = arrivals;
    }

    /** The last arrival. */
    public long time() {
        return Math.max(0, Arrays.stream(arrivals).max().orElse(0));
    }

    /** Whether every message arrived just when its own start promised, as those of a valid schedule do. */
    public boolean onTime() {
        return IntStream.range(0, table.size()).allMatch(message -> arrivals[message] == table.plannedArrival(message));
    }

    /** How many messages never started. */
    public int undelivered() {
        return (int) Arrays.stream(starts).filter(start -> start == NEVER).count();
    }

    public long start(int message) {
        return starts[message];
    }

    public long arrival(int message) {
        return arrivals[message];
    }
}
