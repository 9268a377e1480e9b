package dev.lockstep.simulate;

/** Decides when each worm of a schedule is handed to its terminal's ports. Cycles count from the start of the run. */
interface SendTrigger {
    /** Takes a worm that may leave from some cycle on, and whose {@link WormTable#created} is set. */
    @FunctionalInterface
    interface Sender {
        void send(int worm, long cycle);
    }

    /** The next cycle in which the clock alone may release a worm, or {@link EventQueue#NEVER}. */
    long nextCycle();

    /** Releases the worms that are due by the clock, after the deliveries of that cycle. */
    void release(long cycle);

    void injected(int worm, long cycle);

    void delivered(int worm, long cycle);
}
