package dev.lockstep.experiment.run;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * What one search achieved.
 *
 * @param time the length of its schedule, in the unit of the model
 * @param bound the best that this run proved
 * @param cycles of its schedule, on the model's machine; 0 in bytes
 * @param progress each new minimum length, in order
 * @param seconds the wall-clock time of the search
 * @param cpuSeconds of the search's thread
 * @param digest of its schedule file, to compare runs on different machines; empty if the schedule is not kept
 * @param memoryLimited whether the search stopped for lack of memory
 */
public record RunResult(
        long seed,
        @JsonProperty("steps") long time,
        long bound,
        long cycles,
        long generations,
        double seconds,
        double cpuSeconds,
        List<Improvement> progress,
        String digest,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean memoryLimited) {

    /** A schedule of this length was found after so many seconds. */
    public record Improvement(
            double seconds, @JsonProperty("steps") long time) {}

    public double secondsToBest() {
        return progress.get(progress.size() - 1).seconds();
    }

    /** The minimum length by then, or infinity before the first schedule. */
    public double timeAfter(double elapsed) {
        return progress.stream()
                .filter(point -> point.seconds() <= elapsed)
                .mapToDouble(Improvement::time)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }
}
