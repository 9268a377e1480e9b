package dev.lockstep.search;

/** Watches a search, and may stop it. */
public interface Monitor {
    Monitor NONE = new Monitor() {};

    /** Called by one thread at a time, whenever the schedule or the bound has improved. */
    default void improved(Outcome best) {}

    /** Called on the thread that runs the search, after each generation of the genetic algorithm. */
    default void generationEnded(GenerationStatistics statistics) {}

    /** Polled often and from every thread. Once it is true, the search soon returns its best. */
    default boolean cancelled() {
        return false;
    }
}
