package dev.lockstep.search.kernel;

import java.util.function.IntConsumer;

/** The order that placed demands must keep among each other, tracked through one local search. By default there is none. */
public interface Precedence {
    Precedence NONE = new Precedence() {};

    default void placed(Route route) {}

    default void removed(int demand) {}

    /** Reports each placed demand that would be out of order with a route. */
    default void findConflicts(Route route, IntConsumer conflicts) {}

    /** A placed demand that serves no other or that depends on a relay without a route; or {@link Demands#NONE}. */
    default int nextUseless() {
        return Demands.NONE;
    }
}
