package dev.lockstep.format.export;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Schedule;

/** The collectives that other libraries have a call for: those in which every rank takes part. */
final class WholeCollectives {
    private WholeCollectives() {}

    static boolean isWhole(Schedule schedule) {
        Collective collective = schedule.collective();
        int ranks = schedule.network().terminals();
        return hasCall(collective)
                && (collective.kind().fromRoot() || collective.senders().size() == ranks)
                && (collective.kind().toRoot() || collective.receivers().size() == ranks);
    }

    static void require(Schedule schedule, ExportFormat format) {
        if (!isWhole(schedule)) {
            Collective collective = schedule.collective();
            throw new InputException("--to " + Names.of(format) + " stands in for a collective of all ranks, and "
                    + (hasCall(collective) ? "this " + collective + " leaves some out" : collective + " is none")
                    + ": use --to mpi");
        }
    }

    private static boolean hasCall(Collective collective) {
        return !collective.isCombined() && !collective.kind().listsPairs();
    }
}
