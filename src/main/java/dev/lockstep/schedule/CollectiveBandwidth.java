package dev.lockstep.schedule;

/**
 * The two bandwidths that nccl-tests reports for a collective, in GB/s. Its {@code doc/PERFORMANCE.md} defines them;
 * the factors for scatter, gather and single messages are those of its sources.
 *
 * @param algbw the size over the time
 * @param busbw that, scaled to what a rank's link must carry, so that it compares with the hardware's peak
 */
public record CollectiveBandwidth(double algbw, double busbw) {
    /** The ranks are the terminals that send or receive. A collective that takes no time has no bandwidth. */
    public static CollectiveBandwidth of(Collective collective, long picoseconds) {
        double ranks = collective.members().size();
        double factor = switch (collective.kind()) {
            case ALLREDUCE -> 2 * (ranks - 1) / ranks;
            case ALLGATHER, REDUCE_SCATTER, ALLTOALL, SCATTER, GATHER -> (ranks - 1) / ranks;
            case BROADCAST, REDUCE, SHIFT, PAIRS -> 1;
        };
        double algbw = picoseconds == 0 ? 0 : 1e3 * collective.bytes() / picoseconds;
        return new CollectiveBandwidth(algbw, algbw * factor);
    }
}
