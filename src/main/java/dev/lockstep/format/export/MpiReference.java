package dev.lockstep.format.export;

import dev.lockstep.format.export.plan.SchedulePlan;
import dev.lockstep.schedule.Collective;
import java.util.List;

/**
 * The call of MPI's own that does what a collective does, for the exported program to check itself against.
 *
 * @param traffic rows of sender, receiver and pieces, from which the program works out the counts of a vector call
 */
record MpiReference(String name, String call, List<String> traffic) {
    private static final String PIECES = "n * CHUNKS, TYPE";
    private static final String EQUAL_PARTS = "in, " + PIECES + ", out, " + PIECES;

    static MpiReference of(Collective collective, SchedulePlan plan) {
        if (collective.isCombined()) {
            return new MpiReference(
                    "MPI's collectives",
                    "run_parts(rank, in, out, n)",
                    alltoallv(plan).traffic());
        }
        int ranks = plan.ranks();
        boolean allSend = collective.senders().size() == ranks;
        boolean allReceive = collective.receivers().size() == ranks;
        int root = collective.root();
        return switch (collective.kind()) {
            case BROADCAST -> plain("MPI_Bcast", "out, " + PIECES + ", " + root);
            case ALLGATHER -> allSend ? plain("MPI_Allgather", EQUAL_PARTS) : allgatherv(collective);
            case SCATTER -> allReceive ? plain("MPI_Scatter", EQUAL_PARTS + ", " + root) : alltoallv(plan);
            case GATHER -> allSend ? plain("MPI_Gather", EQUAL_PARTS + ", " + root) : alltoallv(plan);
            case ALLTOALL -> allSend && allReceive ? plain("MPI_Alltoall", EQUAL_PARTS) : alltoallv(plan);
            case SHIFT, PAIRS -> alltoallv(plan);
            case REDUCE -> plain("MPI_Reduce", "in, out, " + PIECES + ", MPI_SUM, " + root);
            case REDUCE_SCATTER -> reduceScatter(collective);
            case ALLREDUCE ->
                plain("MPI_Allreduce", "in, out, " + collective.blocks().size() + " * " + PIECES + ", MPI_SUM");
        };
    }

    private static MpiReference plain(String function, String arguments) {
        return vector(function, arguments, List.of());
    }

    private static MpiReference vector(String function, String arguments, List<String> traffic) {
        return new MpiReference(function, function + "(" + arguments + ", MPI_COMM_WORLD)", traffic);
    }

    private static MpiReference allgatherv(Collective collective) {
        return vector(
                "MPI_Allgatherv",
                "in, send_pieces[rank] * n, TYPE, out, from, from_at, TYPE",
                collective.senders().stream()
                        .map(sender -> row(sender, "EVERYONE", collective.chunks()))
                        .toList());
    }

    private static MpiReference reduceScatter(Collective collective) {
        return vector(
                "MPI_Reduce_scatter",
                "in, out, to, TYPE, MPI_SUM",
                collective.blocks().stream()
                        .map(owner -> row("EVERYONE", owner, collective.chunks()))
                        .toList());
    }

    private static MpiReference alltoallv(SchedulePlan plan) {
        return vector(
                "MPI_Alltoallv",
                "in, to, to_at, TYPE, out, from, from_at, TYPE",
                plan.ranges().stream()
                        .filter(range -> range.part().collective().isPrivate())
                        .map(range ->
                                row(range.holders().get(0), range.destinations().get(0), plan.size(range)))
                        .toList());
    }

    private static String row(Object sender, Object receiver, int pieces) {
        return "{" + sender + ", " + receiver + ", " + pieces + "},";
    }
}
