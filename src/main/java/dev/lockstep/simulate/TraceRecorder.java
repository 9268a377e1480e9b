package dev.lockstep.simulate;

import dev.lockstep.schedule.Schedule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the moves of flits into the worms of a trace, one batch of steps after another. */
final class TraceRecorder {
    private final SimulationOptions options;
    private final boolean everyFlit;
    private final List<Trace.Worm> recorded = new ArrayList<>();
    private @Nullable WormTable batch;
    private int first;

    TraceRecorder(Schedule schedule, SimulationOptions options) {
        this.options = options;
        long hops = schedule.steps().stream()
                .flatMap(List::stream)
                .mapToLong(transfer -> transfer.hops() + 2)
                .sum();
        everyFlit = options.flits() <= 2 || hops * options.flits() <= Trace.MAX_MOVES;
    }

    /** Whether body flits are recorded, so that no cycle may be skipped. */
    boolean everyFlit() {
        return everyFlit;
    }

    void begin(WormTable worms) {
        batch = worms;
        first = recorded.size();
        for (int worm = 0; worm < worms.count(); worm++) {
            int id = worm;
            int[] channels = new int[worms.hops(worm)];
            Arrays.setAll(channels, hop -> worms.channel(id, hop));
            recorded.add(
                    new Trace.Worm(worms.steps[worm], worms.index(worm), channels, everyFlit ? options.flits() : 2));
        }
    }

    void moved(int worm, int hop, int flit, long sinceCreated) {
        if (everyFlit || flit == 0 || flit == options.flits() - 1) {
            recorded.get(first + worm).record(hop, everyFlit ? flit : Math.min(flit, 1), sinceCreated);
        }
    }

    /** Closes the batch, which began in the given cycle of the whole run. */
    void end(long startCycle) {
        for (int worm = 0; batch != null && worm < batch.count(); worm++) {
            recorded.get(first + worm)
                    .finish(
                            batch.created[worm] < 0 ? Trace.NEVER : startCycle + batch.created[worm],
                            batch.delivered[worm] < 0 ? Trace.NEVER : startCycle + batch.delivered[worm],
                            batch.zeroLoadLatency(worm));
        }
    }

    Trace toTrace(Simulation simulation) {
        return new Trace(simulation, options.flits(), everyFlit, recorded);
    }
}
