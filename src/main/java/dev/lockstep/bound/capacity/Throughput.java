package dev.lockstep.bound.capacity;

/** The most chunks that a channel or a port can pass. No figure here is ever rounded down. */
public sealed interface Throughput {
    /** The chunks for each unit of time, in the long run. */
    double rate();

    /** The most chunks that can pass whole within so much time. */
    double within(long window);

    /**
     * One chunk at a time. Each also holds one of several virtual channels, so of any {@code vcs + 1} chunks in a row
     * the first and the last are a {@code vcPeriod} apart.
     *
     * @param length the time that a lone chunk takes to pass
     * @param gap the least time from the start of one chunk to that of the next
     */
    record Periodic(long length, long gap, int vcs, long vcPeriod) implements Throughput {
        public Periodic(long length, long gap) {
            this(length, gap, 1, gap);
        }

        @Override
        public double rate() {
            return (double) vcs / round();
        }

        @Override
        public double within(long window) {
            long spare = window - length;
            return spare < 0 ? 0 : (double) (spare / round() * vcs + Math.min(vcs, spare % round() / gap + 1));
        }

        /** The least time from the start of chunk 0 to that of a later one. */
        public long offset(long index) {
            return index / vcs * round() + index % vcs * gap;
        }

        /** A throughput that is nowhere below this one or the other. */
        public Periodic orFaster(Periodic other) {
            return new Periodic(
                    Math.min(length, other.length),
                    Math.min(gap, other.gap),
                    Math.max(vcs, other.vcs),
                    Math.min(vcPeriod, other.vcPeriod));
        }

        private long round() {
            return Math.max(vcPeriod, vcs * gap);
        }
    }

    /**
     * A bandwidth that transfers share.
     *
     * @param whole whether a chunk cannot be split between resources
     */
    record Continuous(double rate, boolean whole) implements Throughput {
        /** More than the relative error of the eight or fewer roundings that lead to a count. */
        private static final double MARGIN = 1 + 0x1p-49;

        @Override
        public double within(long window) {
            double chunks = Math.max(0, window) * rate * MARGIN;
            return whole ? Math.floor(chunks) : chunks;
        }
    }
}
