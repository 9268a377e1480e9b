package dev.lockstep.workflow;

import dev.lockstep.search.GenerationStatistics;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Outcome;

/** Passes every call on to another monitor. A subclass overrides the calls that it also handles itself. */
public abstract class ForwardingMonitor implements Monitor {
    private final Monitor delegate;

    protected ForwardingMonitor(Monitor delegate) {
        this.delegate = delegate;
    }

    @Override
    public void improved(Outcome best) {
        delegate.improved(best);
    }

    @Override
    public void generationEnded(GenerationStatistics statistics) {
        delegate.generationEnded(statistics);
    }

    @Override
    public boolean cancelled() {
        return delegate.cancelled();
    }
}
