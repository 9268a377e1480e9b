package dev.lockstep.bound.capacity;

import dev.lockstep.bound.capacity.Throughput.Periodic;

/** The transfers of a terminal in one direction: so many at a time, and one after another at this pace. */
public record Ports(int count, Periodic pace) {
    /** The least time from the first of so many transfers to the last. */
    public long spread(long transfers) {
        return pace.offset((transfers - 1) / count);
    }
}
