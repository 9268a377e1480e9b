package dev.lockstep.search;

import dev.lockstep.schedule.Bound;
import dev.lockstep.search.genetic.Finalist;
import java.time.Duration;

/** The best schedule and the best bound of a run. It belongs to the run's main thread. */
final class Standings {
    private final Clock clock;
    private final Monitor monitor;
    private Finalist best;
    private Bound bound;
    private Duration foundAfter;

    Standings(Finalist first, Bound bound, Clock clock, Monitor monitor) {
        this.best = first;
        this.bound = bound;
        this.clock = clock;
        this.monitor = monitor;
        foundAfter = clock.elapsed();
        announce();
    }

    Finalist best() {
        return best;
    }

    Bound bound() {
        return bound;
    }

    /** Of two equal finalists, one with a draft takes the place of one without. */
    void offer(Finalist finalist) {
        int order = Finalist.ORDER.compare(finalist, best);
        if (order < 0) {
            replace(finalist);
        } else if (order == 0 && best.draft() == null) {
            best = finalist;
        }
    }

    void replace(Finalist finalist) {
        foundAfter = finalist.steps() == best.steps() ? foundAfter : clock.elapsed();
        best = finalist;
        announce();
    }

    void offer(Bound higher) {
        if (higher.steps() > bound.steps()) {
            bound = higher;
            announce();
        }
    }

    Outcome outcome() {
        return new Outcome(best.schedule(), bound, best.cycles(), clock.generations(), foundAfter, false);
    }

    private void announce() {
        if (bound.steps() > best.steps()) {
            throw new IllegalStateException(
                    "a schedule of " + best.steps() + " steps contradicts the bound: " + bound.reason());
        }
        monitor.improved(outcome());
    }
}
