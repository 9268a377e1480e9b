package dev.lockstep.format.export;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Schedule;

/** The collectives that other libraries have a call for: those in which every rank takes part. */
final class WholeCollectives {
    private WholeCollectives() {}

    static boolean isWhole(Schedule schedule) {
        Collective collective = schedule.collective();
        Kind kind = collective.kind();
        int ranks = schedule.network().terminals();
        return !kind.listsPairs()
                && (kind.fromRoot() || collective.senders().size() == ranks)
                && (kind.toRoot() || collective.receivers().size() == ranks);
    }

    static void require(Schedule schedule, ExportFormat format) {
        if (!isWhole(schedule)) {
            Collective collective = schedule.collective();
            throw new InputException("--to " + Names.of(format) + " stands in for a collective of all ranks, and "
                    + (collective.kind().listsPairs()
                            ? collective + " is none"
                            : "this " + collective + " leaves some out")
                    + ": use --to mpi");
        }
    }
}
