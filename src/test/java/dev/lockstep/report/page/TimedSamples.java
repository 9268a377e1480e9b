package dev.lockstep.report.page;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.message.SizedProblems;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Timed schedules whose pictures can be worked out by hand. */
public final class TimedSamples {
    static final long US = 1_000_000;

    private TimedSamples() {}

    /** Two worms that leave node 0 of a line. They collide unless the second starts in cycle 16 or later. */
    public static Schedule worms(long secondStart) {
        return Schedule.timed(
                Problems.of("mesh:3 scatter --sync timed"),
                List.of(Transfer.along(0, 1, 2), Transfer.along(0, 1).startingAt(secondStart)));
    }

    /**
     * A scatter of two 1 MB pieces to each of two terminals. The root's link to the switch has four times the bandwidth
     * of theirs. Terminal 1 gets its pieces packed, and terminal 2 one after the other.
     */
    public static Schedule shared() {
        return shared(40 * US);
    }

    /** The same with another start for the last piece. */
    static Schedule shared(long lastStart) {
        Network star = SizedProblems.network(3, "1 s 25 1, 2 s 25 1, 0 s 100 1");
        return Schedule.timed(
                SizedProblems.of(star, "scatter --chunks 2", 6_000_000),
                List.of(
                        Transfer.along(0, 3, 1)
                                .carrying(List.of(
                                        new Piece(0, 1, 0, Transfer.Op.SUM), new Piece(0, 1, 1, Transfer.Op.SUM))),
                        Transfer.along(0, 3, 2),
                        Transfer.along(0, 3, 2).carrying(0, 2, 1).startingAt(lastStart)));
    }

    /** A broadcast along a line of nine in so many pieces, each of which takes 1 us a hop. */
    public static Schedule pipeline(int pieces) {
        Network line = SizedProblems.network(
                9,
                IntStream.range(0, 8)
                        .mapToObj(node -> node + " " + (node + 1) + " 1 0")
                        .collect(Collectors.joining(", ")));
        List<Transfer> transfers = new ArrayList<>();
        for (int piece = 0; piece < pieces; piece++) {
            for (int node = 0; node < 8; node++) {
                transfers.add(Transfer.along(node, node + 1)
                        .carrying(0, node + 1, piece)
                        .startingAt((piece + node) * US));
            }
        }
        return Schedule.timed(SizedProblems.of(line, "broadcast --chunks " + pieces, 1_000L * pieces), transfers);
    }
}
