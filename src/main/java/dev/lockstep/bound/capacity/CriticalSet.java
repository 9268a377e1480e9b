package dev.lockstep.bound.capacity;

/** Chunks that each have at least this head and this tail, and the least time in which they pass a bottleneck. */
public record CriticalSet(long chunks, Bottleneck bottleneck, long head, long tail, long time) {
    /** Chunks with no delays but those of the bottleneck. */
    public static CriticalSet of(long chunks, Bottleneck bottleneck) {
        return new CriticalSet(chunks, bottleneck, 0, 0, bottleneck.time(chunks, 0, 0));
    }
}
