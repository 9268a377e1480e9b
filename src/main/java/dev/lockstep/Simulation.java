package dev.lockstep;

import dev.lockstep.network.Network;
import dev.lockstep.simulate.Deadlock;
import java.util.List;

/** What running a schedule flit by flit showed. */
public final class Simulation {
    private final dev.lockstep.simulate.Simulation run;
    private final Network network;

    Simulation(dev.lockstep.simulate.Simulation run, Network network) {
        this.run = run;
        this.network = network;
    }

    /** The cycle of the last delivery or, in a deadlock, of the last move. */
    public long cycles() {
        return run.cycles();
    }

    /** The sum over the delivered worms of their latency less their zero-load latency. */
    public long stallCycles() {
        return run.stallCycles();
    }

    /** The cycle of waiting worms, with a line for each; empty if there was no deadlock. The wording may change. */
    public List<String> deadlock() {
        Deadlock deadlock = run.deadlock();
        return deadlock == null
                ? List.of()
                : deadlock.waits().stream()
                        .map(wait -> "transfer " + (wait.index() + 1) + " of step " + (wait.step() + 1) + " "
                                + wait.describe(network))
                        .toList();
    }

    @Override
    public String toString() {
        return (run.deadlock() == null ? "" : "deadlock after ") + cycles() + " cycles";
    }
}
