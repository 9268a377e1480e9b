package dev.lockstep.schedule;

/**
 * The two bandwidths that nccl-tests reports for a collective, in GB/s. Its {@code doc/PERFORMANCE.md} defines them;
 * the factors for scatter, gather and single messages are those of its sources.
 *
 * @param algbw the size over the time
 * @param busbw that, scaled to what a rank's link must carry, so that it compares with the hardware's peak
 */
public record CollectiveBandwidth(double algbw, double busbw) {
    /**
     * The ranks are the terminals that send or receive. The terms of a sum add up, each with the factor of its first group. A
     * collective that takes no time has no bandwidth.
     */
    public static CollectiveBandwidth of(Collective collective, long picoseconds) {
        if (picoseconds == 0) {
            return new CollectiveBandwidth(0, 0);
        }
        double busBytes = collective.terms().stream()
                .mapToDouble(groups -> busBytes(groups.get(0)))
                .sum();
        return new CollectiveBandwidth(1e3 * collective.bytes() / picoseconds, 1e3 * busBytes / picoseconds);
    }

    private static double busBytes(Collective part) {
        double ranks = part.members().size();
        return switch (part.kind()) {
            case ALLREDUCE -> 2 * (ranks - 1) / ranks * part.bytes();
            case ALLGATHER, REDUCE_SCATTER, ALLTOALL, SCATTER, GATHER -> (ranks - 1) / ranks * part.bytes();
            case BROADCAST, REDUCE -> part.bytes();
            case SHIFT, PAIRS -> part.hasEqualPieces() ? part.bytes() : Collective.largestBuffer(part.pairs());
        };
    }
}
