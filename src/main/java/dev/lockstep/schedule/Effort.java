package dev.lockstep.schedule;

import java.util.function.BooleanSupplier;

/**
 * An allowance of work for one thread. Work is counted, not timed, so that a run without a clock is reproducible; a
 * unit is roughly a nanosecond of a current core. The stop signal carries the clock and Ctrl-C.
 */
public final class Effort {
    /** About a millisecond of work. */
    public static final long MILLISECOND = 1_000_000;

    private static final long POLL_INTERVAL = MILLISECOND / 4;

    private final BooleanSupplier stop;
    private long left;
    private long nextPoll;

    public Effort(long units, BooleanSupplier stop) {
        this.left = units;
        this.nextPoll = units;
        this.stop = stop;
    }

    public static Effort of(long units) {
        return new Effort(units, () -> false);
    }

    public void spend(long units) {
        left -= units;
    }

    /** Whether the allowance is used up or the stop signal has come. It is cheap enough for an inner loop. */
    public boolean exhausted() {
        if (left > 0 && left <= nextPoll) {
            nextPoll = left - POLL_INTERVAL;
            if (stop.getAsBoolean()) {
                left = 0;
            }
        }
        return left <= 0;
    }

    /** Whether the stop signal has come, whatever is left. It asks each time. */
    public boolean stopped() {
        return stop.getAsBoolean();
    }

    /** An allowance of its own, with the same stop signal. */
    public Effort another(long units) {
        return new Effort(units, stop);
    }

    public long left() {
        return Math.max(0, left);
    }

    /** Takes up to {@code units} out of this allowance, for a part of the work. */
    public Effort split(long units) {
        long share = Math.min(units, left());
        left -= share;
        return new Effort(share, stop);
    }
}
