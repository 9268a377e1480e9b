package dev.lockstep.experiment.run;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lockstep.format.ScheduleFile;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A finished run with its evidence, as it comes back from a thread or an executor and as the journal holds it.
 *
 * @param packed the compressed schedule file in Base64; empty if it has too many transfers to be kept
 * @param log the generation log as CSV text; null unless the experiment asks for it
 */
public record CompletedRun(
        RunResult run,
        BoundSummary bound,
        String machine,
        String packed,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String log) {
    /** A bound without its evidence, which the schedule file holds. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record BoundSummary(
            String kind, @JsonProperty("steps") long time) {}

    public Optional<ScheduleFile> schedule() {
        return packed.isEmpty()
                ? Optional.empty()
                : Optional.of(ScheduleCodec.decode(Base64.getDecoder().decode(packed)));
    }
}
