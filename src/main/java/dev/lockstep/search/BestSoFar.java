package dev.lockstep.search;

import dev.lockstep.schedule.Bound;
import dev.lockstep.search.genetic.Incumbent;
import java.time.Duration;

/** The best schedule and the best bound of a run. It belongs to the run's main thread. */
final class BestSoFar {
    private final SearchClock clock;
    private final Monitor monitor;
    private Incumbent incumbent;
    private Bound bound;
    private Duration foundAfter;
    private boolean memoryLimited;

    BestSoFar(Incumbent first, Bound bound, SearchClock clock, Monitor monitor) {
        this.incumbent = first;
        this.bound = bound;
        this.clock = clock;
        this.monitor = monitor;
        foundAfter = clock.elapsed();
        announce();
    }

    Incumbent incumbent() {
        return incumbent;
    }

    Bound bound() {
        return bound;
    }

    void offer(Incumbent candidate) {
        if (Incumbent.ORDER.compare(candidate, incumbent) < 0) {
            replace(candidate);
        }
    }

    /** Takes a schedule that is better by some other measure than its steps and cycles. */
    void replace(Incumbent other) {
        foundAfter = other.steps() == incumbent.steps() ? foundAfter : clock.elapsed();
        incumbent = other;
        announce();
    }

    void offer(Bound higher) {
        if (higher.steps() > bound.steps()) {
            bound = higher;
            announce();
        }
    }

    void noteLackOfMemory() {
        memoryLimited = true;
    }

    Outcome outcome() {
        return new Outcome(
                incumbent.schedule(), bound, incumbent.cycles(), clock.generations(), foundAfter, memoryLimited);
    }

    private void announce() {
        if (bound.steps() > incumbent.steps()) {
            throw new IllegalStateException(
                    "a schedule of " + incumbent.steps() + " steps contradicts the bound: " + bound.reason());
        }
        monitor.improved(outcome());
    }
}
