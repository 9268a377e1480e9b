package dev.lockstep.format.msccl;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** Algorithms that msccl-tools wrote. They are not part of this repository. */
public final class MscclSamples {
    private MscclSamples() {}

    /** The folder of {@code *.msccl.json} files that {@code MSCCL_SAMPLES} names. Without one, the test is skipped. */
    public static Path folder() {
        String folder = System.getenv("MSCCL_SAMPLES");
        assumeTrue(folder != null, "MSCCL_SAMPLES names no folder of algorithms of msccl-tools");
        return Path.of(folder);
    }
}
