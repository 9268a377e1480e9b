package dev.lockstep.experiment.table;

import dev.lockstep.report.Plot;
import java.util.List;
import java.util.Map;

/** One view of an experiment's results. It is left out where its table has no lines. */
interface ReportSection {
    Table<?> table();

    /** What the table shows, in sentences that are computed from it. */
    List<String> findings();

    /** By what they show, which also names their files. */
    default Map<String, Plot> plots() {
        return Map.of();
    }
}
