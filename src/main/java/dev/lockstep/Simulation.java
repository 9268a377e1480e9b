package dev.lockstep;

import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.simulate.Deadlock;
import dev.lockstep.simulate.message.MessageSimulation;
import java.util.List;

/** What running a schedule showed. */
public final class Simulation {
    private final long time;
    private final boolean inBytes;
    private final long stallCycles;
    private final int undelivered;
    private final List<String> deadlock;

    Simulation(dev.lockstep.simulate.Simulation run, Network network) {
        Deadlock cycle = run.deadlock();
        time = run.cycles();
        inBytes = false;
        stallCycles = run.stallCycles();
        undelivered = run.undelivered();
        deadlock = cycle == null
                ? List.of()
                : cycle.waits().stream()
                        .map(wait -> "transfer " + (wait.index() + 1) + " of step " + (wait.step() + 1) + " "
                                + wait.describe(network))
                        .toList();
    }

    Simulation(MessageSimulation run) {
        time = run.time();
        inBytes = true;
        stallCycles = 0;
        undelivered = run.undelivered();
        deadlock = List.of();
    }

    /** The last arrival: in picoseconds for a schedule in bytes, and otherwise the {@link #cycles}. */
    public long time() {
        return time;
    }

    /** The cycle of the last delivery or, in a deadlock, of the last move; 0 for a schedule in bytes. */
    public long cycles() {
        return inBytes ? 0 : time;
    }

    /** The sum over the delivered worms of their latency less their zero-load latency. */
    public long stallCycles() {
        return stallCycles;
    }

    /** How many transfers never arrived. */
    public int undelivered() {
        return undelivered;
    }

    /** The cycle of waiting worms, with a line for each; empty if there was no deadlock. The wording may change. */
    public List<String> deadlock() {
        return deadlock;
    }

    @Override
    public String toString() {
        return (deadlock.isEmpty() ? "" : "deadlock after ")
                + (inBytes ? Quantities.formatTime(time) : time + " cycles");
    }
}
