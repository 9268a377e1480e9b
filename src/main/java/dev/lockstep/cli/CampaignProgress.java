package dev.lockstep.cli;

import dev.lockstep.experiment.Campaign;
import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.table.ExperimentResults;
import dev.lockstep.input.Plural;
import dev.lockstep.search.Monitor;
import dev.lockstep.workflow.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a bar for the experiment under way, and leaves a line on standard error for each that is done. */
final class CampaignProgress implements Campaign.CampaignListener, AutoCloseable {
    private final Output output;
    private final Monitor stop;
    private final int experiments;
    private final List<ExperimentResults> finished = new ArrayList<>();
    private long since = System.nanoTime();
    private @Nullable ProgressLine bar;
    private volatile double share;
    private volatile String status = "";

    CampaignProgress(Output output, Monitor stop, int experiments) {
        this.output = output;
        this.stop = stop;
        this.experiments = experiments;
    }

    List<ExperimentResults> results() {
        return List.copyOf(finished);
    }

    @Override
    public synchronized void note(String line) {
        close();
        output.note(line);
    }

    @Override
    public synchronized void progressed(Experiment experiment, int runs) {
        share = (double) runs / experiment.runs();
        status = experiment.name() + " (" + (finished.size() + 1) + " of " + experiments + "): " + runs + " of "
                + Plural.count(experiment.runs(), "run");
        if (bar == null && !cancelled()) {
            bar = new ProgressLine(output.err(), () -> share, () -> status);
        }
    }

    @Override
    public synchronized void finished(ExperimentResults results) {
        close();
        finished.add(results);
        if (experiments > 1) {
            output.err()
                    .println(results.name() + ": done in "
                            + Durations.format(Duration.ofNanos(System.nanoTime() - since)));
        }
        since = System.nanoTime();
    }

    @Override
    public boolean cancelled() {
        return stop.cancelled();
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
