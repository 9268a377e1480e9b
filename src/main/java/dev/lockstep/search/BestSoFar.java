package dev.lockstep.search;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.search.genetic.Candidate;
import java.time.Duration;
import java.util.Comparator;

/** The best schedule and the best bound of a run. It belongs to the run's main thread. */
final class BestSoFar<C extends Candidate> {
    private final Comparator<C> order;
    private final SearchClock clock;
    private final Monitor monitor;
    private C incumbent;
    private Bound bound;
    private Duration foundAfter;
    private boolean memoryLimited;

    /** The order puts the best first. */
    BestSoFar(C first, Comparator<C> order, Bound bound, SearchClock clock, Monitor monitor) {
        this.incumbent = first;
        this.order = order;
        this.bound = bound;
        this.clock = clock;
        this.monitor = monitor;
        foundAfter = clock.elapsed();
        announce();
    }

    C incumbent() {
        return incumbent;
    }

    Bound bound() {
        return bound;
    }

    boolean isOptimal() {
        return incumbent.time() <= bound.time();
    }

    void offer(C candidate) {
        if (order.compare(candidate, incumbent) < 0) {
            replace(candidate);
        }
    }

    /** Takes a schedule that is better by some other measure than the order. */
    void replace(C other) {
        foundAfter = other.time() == incumbent.time() ? foundAfter : clock.elapsed();
        incumbent = other;
        announce();
    }

    void offer(Bound higher) {
        if (higher.time() > bound.time()) {
            bound = higher;
            announce();
        }
    }

    void noteLackOfMemory() {
        memoryLimited = true;
    }

    Outcome outcome() {
        return new Outcome(
                incumbent.schedule(),
                incumbent.time(),
                bound,
                incumbent.cycles(),
                clock.generations(),
                foundAfter,
                memoryLimited,
                null);
    }

    private void announce() {
        if (bound.time() > incumbent.time()) {
            throw new IllegalStateException(
                    "a schedule of " + TimeFormat.text(incumbent.schedule().model(), incumbent.time())
                            + " contradicts the bound: " + bound.reason());
        }
        monitor.improved(outcome());
    }
}
