package dev.lockstep.search.genetic;

import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genome.Draft;
import dev.lockstep.search.vc.VirtualChannels;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The simulator's part in fitness: it rejects a candidate that stalls under barriers or deadlocks, and times the rest. */
public final class Trials {
    private Trials() {}

    public static Optional<Finalist> of(Draft draft, int mostVcs) {
        return of(draft.schedule(), draft, mostVcs);
    }

    /** Without barriers the schedule first gets virtual channels, and is rejected if {@code mostVcs} do not suffice. */
    public static Optional<Finalist> of(Schedule schedule, @Nullable Draft draft, int mostVcs) {
        boolean barriers = schedule.model().sync() == Sync.BARRIER;
        return (barriers ? Optional.of(schedule) : VirtualChannels.assign(schedule, mostVcs)).flatMap(safe -> {
            Simulation run = Simulator.run(safe, SimulationOptions.DEFAULT);
            boolean faulty = run.deadlock() != null || (barriers && run.stallCycles() > 0);
            return faulty ? Optional.empty() : Optional.of(new Finalist(safe, safe.length(), run.cycles(), draft));
        });
    }
}
