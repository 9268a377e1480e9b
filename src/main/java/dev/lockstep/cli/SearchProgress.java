package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Outcome;
import dev.lockstep.workflow.ForwardingMonitor;
import java.io.PrintWriter;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Shows a search's best length, its bound and the share of its time that is gone. */
final class SearchProgress extends ForwardingMonitor implements AutoCloseable {
    private final long start = System.nanoTime();

    private final ProgressLine progress;
    private volatile String status = "constructing a first schedule";

    SearchProgress(PrintWriter err, @Nullable Duration time, Monitor delegate) {
        super(delegate);
        progress = new ProgressLine(
                err,
                () -> time == null ? Double.NaN : (double) (System.nanoTime() - start) / time.toNanos(),
                () -> delegate.cancelled() ? status + ", stopping" : status);
    }

    @Override
    public void improved(Outcome best) {
        Model model = best.schedule().model();
        status = model.isTimed()
                ? "best " + TimeFormat.text(model, best.time()) + ", bound "
                        + TimeFormat.text(model, best.bound().time())
                : "best " + TimeFormat.text(model, best.steps()) + ", bound "
                        + best.bound().steps() + ", " + Plural.count(best.cycles(), "cycle");
        super.improved(best);
    }

    @Override
    public void close() {
        progress.close();
    }
}
