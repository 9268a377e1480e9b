package dev.lockstep.format.schedule;

import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Model;

/** The {@code unit} of a schedule file: that of its starts, its start-up and the latencies of its channels. */
public enum FileUnit {
    CYCLE(Model.MAX_START_CYCLE),
    PS(Quantities.MAX_PICOSECONDS);

    static final String CHOICES = "\"cycle\", or \"ps\" for a schedule in bytes";

    private final long maxStart;

    FileUnit(long maxStart) {
        this.maxStart = maxStart;
    }

    /** That of a timed schedule of this collective. */
    public static FileUnit of(Collective collective) {
        return collective.isSized() ? PS : CYCLE;
    }

    long maxStart() {
        return maxStart;
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
