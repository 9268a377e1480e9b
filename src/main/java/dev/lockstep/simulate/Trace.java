package dev.lockstep.simulate;

import java.util.Arrays;
import java.util.List;

/**
 * A simulation with the history of each worm.
 *
 * @param flits the length of a worm; 1 under TDM
 * @param everyFlit whether the body flits are recorded, as they are up to {@link #MAX_MOVES}; heads and tails always are
 * @param worms in the schedule's order; a deadlock under barriers leaves out the steps after its own
 */
public record Trace(Simulation simulation, int flits, boolean everyFlit, List<Worm> worms) {
    /** The cycle of something that a deadlock prevented. */
    public static final long NEVER = -1;

    public static final long MAX_MOVES = 2_000_000;

    public Trace {
        worms = List.copyOf(worms);
    }

    /**
     * The history of one transfer. Hops count from 0. The cycle of a flit on a hop is the one in which it won the
     * switch and set out over that channel. Hop -1 is the injection, and hop {@code hops()} the ejection.
     */
    public static final class Worm {
        private final int step;
        private final int index;
        private final int[] channels;

        /** By hop, from -1, and recorded flit: the cycle less {@code created}, or -1. */
        private final long[] moves;

        private final int recorded;
        private long created = NEVER;
        private long delivered = NEVER;
        private long stall;

        Worm(int step, int index, int[] channels, int recorded) {
            this.step = step;
            this.index = index;
            this.channels = channels;
            this.recorded = recorded;
            moves = new long[(channels.length + 2) * recorded];
            Arrays.fill(moves, -1);
        }

        /** The step of the transfer, from 0. */
        public int step() {
            return step;
        }

        /** The place of the transfer in its step, from 0. */
        public int index() {
            return index;
        }

        /** When its head could have left: its step had begun and its start-up had elapsed. */
        public long started() {
            return created;
        }

        /** When its tail arrived. */
        public long delivered() {
            return delivered;
        }

        /** Its latency less its zero-load latency; 0 if it never arrived. */
        public long stall() {
            return stall;
        }

        public int hops() {
            return channels.length;
        }

        public int channel(int hop) {
            return channels[hop];
        }

        /** The cycle of any flit on a hop. It needs {@link Trace#everyFlit}. */
        public long crossed(int hop, int flit) {
            long offset = moves[(hop + 1) * recorded + flit];
            return offset < 0 ? NEVER : created + offset;
        }

        public long headCrossed(int hop) {
            return crossed(hop, 0);
        }

        public long tailCrossed(int hop) {
            return crossed(hop, recorded - 1);
        }

        void record(int hop, int slot, long sinceCreated) {
            moves[(hop + 1) * recorded + slot] = sinceCreated;
        }

        void finish(long createdAt, long deliveredAt, long zeroLoadLatency) {
            created = createdAt;
            delivered = deliveredAt;
            stall = deliveredAt == NEVER ? 0 : deliveredAt - createdAt - zeroLoadLatency;
        }

        void assign(int hop, int channel) {
            channels[hop] = channel;
        }
    }
}
