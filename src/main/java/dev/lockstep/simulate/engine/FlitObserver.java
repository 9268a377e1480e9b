package dev.lockstep.simulate.engine;

/** Is notified of every flit that moves. */
@FunctionalInterface
public interface FlitObserver {
    /** A flit, counted from the head at 0, starts along a hop: -1 is the injection, and the last is the ejection. */
    void moved(int worm, int hop, int flit);
}
