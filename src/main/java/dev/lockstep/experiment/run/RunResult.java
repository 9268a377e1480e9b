package dev.lockstep.experiment.run;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;

/**
 * What one search achieved.
 *
 * @param bound the best that this run proved
 * @param cycles of its schedule, with the default router and message length
 * @param progress each new minimum length, in order
 * @param seconds the wall-clock time of the search
 * @param cpuSeconds of the search's thread
 * @param digest of its schedule file, to compare runs on different machines; empty if the schedule is not kept
 * @param memoryLimited whether the search stopped for lack of memory
 */
public record RunResult(
        long seed,
        int steps,
        int bound,
        long cycles,
        long generations,
        double seconds,
        double cpuSeconds,
        List<Improvement> progress,
        String digest,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean memoryLimited) {

    /** A schedule of so many steps was found after so many seconds. */
    public record Improvement(double seconds, int steps) {}

    public double secondsToBest() {
        return progress.get(progress.size() - 1).seconds();
    }

    /** The minimum length by then, or infinity before the first schedule. */
    public double stepsAfter(double elapsed) {
        return progress.stream()
                .filter(point -> point.seconds() <= elapsed)
                .mapToDouble(Improvement::steps)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }
}
