package dev.lockstep.simulate.engine;

/**
 * The crossbars of all routers at once, by one iteration of iSLIP: each output grants one request, and each input accepts
 * one grant. A segment that has both its ports to itself wins whenever it asks, so it is never looked at.
 */
interface SwitchAllocator {
    /** Takes in a segment that has won a virtual channel. */
    void join(int segment);

    /** Lets go of a segment whose tail has just crossed. */
    void leave(int segment);

    /** Runs one cycle: strikes the losers off {@link FlowControl#moves}, of which so many words are in use. */
    void allocate(int words);

    /** Puts a wire's round robins back at their start. */
    void resetPointers(int wire);
}
