package dev.lockstep.experiment.run;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.schedule.Bound;
import java.util.Base64;
import java.util.Optional;

/**
 * A finished run with its evidence, as it comes back from a thread or an executor and as the journal holds it.
 *
 * @param packed the compressed schedule file in Base64; empty if it has too many transfers to be kept
 */
public record CompletedRun(RunResult run, Bound bound, String machine, String packed) {
    public Optional<ScheduleFile> schedule() {
        return packed.isEmpty()
                ? Optional.empty()
                : Optional.of(ScheduleCodec.open(Base64.getDecoder().decode(packed)));
    }
}
