package dev.lockstep.workflow.compare;

/** The time of an evolved schedule against that of the fastest rival, at one size. */
public record Standing(long evolved, String rival, long rivalTime) {
    public static final String EVOLVED = "evolved";

    /** The rival's time over the evolved one: below 1, the rival wins. */
    public double speedup() {
        return evolved == 0 ? 1 : (double) rivalTime / evolved;
    }

    /** A tie goes to the rival, which needs no search. */
    public String winner() {
        return evolved < rivalTime ? EVOLVED : rival;
    }
}
