package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.input.Limit;
import dev.lockstep.network.Modifiers;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import java.util.stream.IntStream;

/** A problem in steps whose schedules are good seeds for a timed one. */
final class StepAnalogue {
    private StepAnalogue() {}

    /** In bytes the pieces must be equal. A step is the time of a piece on the slowest channel, and a faster one is so many parallel channels. */
    static Problem of(Problem timed) {
        Model model = timed.model().inSteps();
        if (!timed.collective().isSized()) {
            return timed.withModel(model);
        }
        Network merged = timed.network().merged();
        long slowest = IntStream.range(0, merged.channels())
                .mapToLong(channel -> merged.figures(channel).bandwidth())
                .min()
                .orElseThrow();
        long maxLanes = Math.max(1, Math.min(TUNING.ticks().maxLanes(), Limit.CHANNELS.max() / merged.channels()));
        Network lanes = Modifiers.withLanes(merged, channel ->
                (int) Math.min(maxLanes, merged.figures(channel).bandwidth() / slowest));
        return new Problem(
                lanes,
                timed.collective().withChunks(timed.collective().chunks()).withBytes(0),
                model);
    }
}
