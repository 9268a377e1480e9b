package dev.lockstep.simulate;

import dev.lockstep.simulate.Simulation.ChannelLoad;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The timing of some consecutive steps, from the cycle in which they begin.
 *
 * @param drain the cycles from the last delivery until the last credit is back
 */
record PartialSimulation(
        CycleBreakdown breakdown,
        long drain,
        long stallCycles,
        int delivered,
        @Nullable Deadlock deadlock) {
    static final PartialSimulation EMPTY = new PartialSimulation(CycleBreakdown.ZERO, 0, 0, 0, null);

    /** These steps, a barrier, and further steps. */
    PartialSimulation then(int barrier, PartialSimulation later) {
        return new PartialSimulation(
                breakdown.plus(CycleBreakdown.ofBarrier(drain + barrier)).plus(later.breakdown),
                later.drain,
                stallCycles + later.stallCycles,
                delivered + later.delivered,
                later.deadlock);
    }

    /** The result of a whole schedule, given its number of transfers and the number of worms on each channel. */
    Simulation toSimulation(int transfers, int[] wormsPerChannel, int flits) {
        List<ChannelLoad> busiest = new ArrayList<>();
        long flitHops = 0;
        for (int channel = 0; channel < wormsPerChannel.length; channel++) {
            long load = (long) wormsPerChannel[channel] * flits;
            flitHops += load;
            int place = busiest.size();
            while (place > 0 && busiest.get(place - 1).flits() < load) {
                place--;
            }
            if (load > 0 && place < Simulation.BUSIEST) {
                busiest.add(place, new ChannelLoad(channel, load));
                busiest.subList(Math.min(busiest.size(), Simulation.BUSIEST), busiest.size())
                        .clear();
            }
        }
        return new Simulation(breakdown, stallCycles, deadlock, transfers - delivered, flitHops, busiest);
    }
}
