package dev.lockstep.cli;

import dev.lockstep.input.Names;
import dev.lockstep.workflow.SearchLimits;
import picocli.CommandLine.Option;

/** The mixin for how many threads a command may use. */
final class ThreadsFlag {
    private int count = SearchLimits.allCores();

    @Option(names = "--threads", order = 17, paramLabel = "N", description = "Threads to use (default: all cores).")
    void threads(String typed) {
        count = Names.number("--threads", typed, 1, SearchLimits.MAX_THREADS);
    }

    int count() {
        return count;
    }
}
