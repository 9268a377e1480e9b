package dev.lockstep.network;

/**
 * What a network states of one channel. A figure that it does not state is {@link #UNSTATED}.
 *
 * @param bandwidth in bytes a second
 * @param picoseconds the latency, for schedules in bytes
 * @param cycles the latency, for the flit-level router
 */
public record ChannelFigures(long bandwidth, long picoseconds, int cycles) {
    public static final int UNSTATED = -1;
    public static final ChannelFigures NONE = new ChannelFigures(UNSTATED, UNSTATED, UNSTATED);

    public boolean hasBandwidth() {
        return bandwidth != UNSTATED;
    }

    /** The latency for schedules in bytes, which is 0 where none is stated. */
    public long latency() {
        return Math.max(0, picoseconds);
    }

    /** The latency for a router whose links otherwise take so many cycles. */
    public int cyclesOr(int fallback) {
        return cycles == UNSTATED ? fallback : cycles;
    }

    /** These figures, and the weaker ones where these are silent. */
    public ChannelFigures over(ChannelFigures weaker) {
        return new ChannelFigures(
                hasBandwidth() ? bandwidth : weaker.bandwidth,
                picoseconds == UNSTATED ? weaker.picoseconds : picoseconds,
                cyclesOr(weaker.cycles));
    }

    /** Two parallel channels as one: their summed bandwidth and the longer latency. */
    ChannelFigures beside(ChannelFigures other) {
        return new ChannelFigures(
                hasBandwidth() && other.hasBandwidth() ? bandwidth + other.bandwidth : UNSTATED,
                Math.max(picoseconds, other.picoseconds),
                Math.max(cycles, other.cycles));
    }
}
