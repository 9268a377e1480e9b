package dev.lockstep.search.list;

import dev.lockstep.search.kernel.ExactTiming;
import java.util.function.LongUnaryOperator;

/** A path from a terminal to another, with its times. Those of one {@link PathTable} are numbered from 0. */
final class TimedPath {
    final int id;
    final int[] channels;
    final int sender;
    final int receiver;

    /** The time from a start to the arrival, less the duration. */
    final long latency;

    private final LongUnaryOperator durations;

    TimedPath(int id, int[] channels, ExactTiming timing, LongUnaryOperator durations) {
        this.id = id;
        this.channels = channels;
        this.durations = durations;
        sender = timing.network().from(channels[0]);
        receiver = timing.network().to(channels[channels.length - 1]);
        latency = timing.latency(channels);
    }

    long duration(long units) {
        return durations.applyAsLong(units);
    }

    /** The time from a start to the arrival. */
    long span(long units) {
        return latency + duration(units);
    }

    /** The end that is nearer to the root of a tree of one direction. */
    int parent(boolean backward) {
        return backward ? receiver : sender;
    }

    int child(boolean backward) {
        return backward ? sender : receiver;
    }
}
