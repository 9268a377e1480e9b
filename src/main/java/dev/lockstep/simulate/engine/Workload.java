package dev.lockstep.simulate.engine;

/** Owns the worms that an engine carries: it routes them and is notified of their progress. */
public interface Workload {
    /** The length of a worm, head included. */
    int flits(int worm);

    /** The channels on its path. */
    int hops(int worm);

    /**
     * The {@link VcRequest} of a head that has crossed {@code hops} channels and came in on a wire. It is called once
     * at each router.
     */
    int route(int worm, int hops, int wire);

    /** The head leaves its injection port in this cycle. */
    default void departed(int worm) {}

    /** The tail has left its injection port, which can take another worm from the next cycle on. */
    void injected(int worm, int port);

    /** The tail has reached its terminal. */
    void delivered(int worm);

    /** Whether heads that are routed in one cycle affect each other's routes, and so must come in the worms' order. */
    default boolean routesInOrder() {
        return false;
    }
}
