package dev.lockstep.simulate.engine;

/**
 * Switch allocation for all routers at once, by one iteration of iSLIP: each output grants one request, and each input
 * accepts one grant. A segment that has both its ports to itself wins every request, so it needs no arbitration.
 */
interface SwitchAllocator {
    /** Adds a segment that has won a virtual channel. */
    void add(int segment);

    /** Removes a segment whose tail has just crossed. */
    void remove(int segment);

    /** Runs one cycle: clears the losers' bits in the first {@code words} words of {@link FlowControl#moves}. */
    void allocate(int words);

    /** Lists figures that, for the same segments, are equal just if the arbiters would decide alike. */
    void listPriorities(IntList list);

    /** Resets the pointers of a wire's round-robin arbiters. */
    void resetPointers(int wire);
}
