package dev.lockstep.experiment.run;

import java.util.Objects;

/** Executes runs, on local threads or on a cluster. */
public interface Runner extends AutoCloseable {
    /** How many runs to hand over at a time, each from a thread of its own. */
    int slots();

    /** Waits for the run, and throws if it failed. */
    CompletedRun run(RunSpec spec);

    @Override
    default void close() {}

    /** Why a run failed, in one line. */
    static String explain(Throwable fault) {
        if (fault instanceof OutOfMemoryError) {
            return "out of memory: allow a larger heap, or fewer runs at a time";
        }
        return Objects.toString(fault.getMessage(), "").lines().findFirst().orElse(fault.toString());
    }

    /** The threads of this process. */
    record LocalRunner(int slots) implements Runner {
        @Override
        public CompletedRun run(RunSpec spec) {
            return spec.run();
        }
    }
}
