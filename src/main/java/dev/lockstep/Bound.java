package dev.lockstep;

/** A length that no valid schedule of a problem can beat. */
public final class Bound {
    private final dev.lockstep.schedule.Bound bound;

    Bound(dev.lockstep.schedule.Bound bound) {
        this.bound = bound;
    }

    /** In the {@linkplain Schedule#unit unit} of the problem's schedules. */
    public long time() {
        return bound.time();
    }

    /** The time of a problem in steps or, under TDM, in slots. */
    public int steps() {
        return bound.steps();
    }

    /** The argument in a word, such as {@code ports}, {@code cut}, {@code flow} or {@code exhaustive}. */
    public String kind() {
        return bound.kind();
    }

    /** The argument as one sentence with its arithmetic. The wording may change. */
    public String reason() {
        return bound.reason();
    }

    @Override
    public String toString() {
        return time() + " (" + kind() + "): " + reason();
    }
}
