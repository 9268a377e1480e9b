package dev.lockstep.format.schedule;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Schedules of random walks that use every key of a transfer. They are not valid, which a file need not be. */
final class RandomSchedules {
    private RandomSchedules() {}

    static Schedule of(Problem problem, Random random) {
        return new Schedule(
                problem,
                Stream.generate(() -> Stream.generate(() -> transfer(problem, random))
                                .limit(random.nextInt(1, 12))
                                .toList())
                        .limit(random.nextInt(1, 5))
                        .toList());
    }

    /** No transfer states lanes. In bytes, some are packed and none states VCs. */
    static Schedule timed(Problem problem, Random random) {
        List<Transfer> transfers = new ArrayList<>();
        for (Transfer walk : of(problem, random).stream().toList()) {
            Transfer transfer = walk.withLanes(null).startingAt(random.nextLong(4) << random.nextInt(38));
            if (problem.collective().isSized()) {
                Piece piece = transfer.pieces().get(0);
                transfer = transfer.withVcs(null)
                        .carrying(IntStream.range(0, random.nextInt(1, 4))
                                .mapToObj(chunk -> new Piece(
                                        piece.origin(), piece.target(), chunk, chunk == 1 ? Op.SUM : piece.op()))
                                .toList());
            }
            transfers.add(transfer);
        }
        return Schedule.timed(problem, transfers);
    }

    private static Transfer transfer(Problem problem, Random random) {
        Network network = problem.network();
        int hops = random.nextInt(1, 4);
        int[] path = new int[hops + 1];
        path[0] = random.nextInt(network.terminals());
        for (int hop = 0; hop < hops; hop++) {
            path[hop + 1] = network.to(network.firstOut(path[hop]) + random.nextInt(network.outDegree(path[hop])));
        }
        Payload payload = problem.collective().payload();
        return new Transfer(
                path,
                payload == Payload.SUM ? path[0] : random.nextInt(network.terminals()),
                payload == Payload.SHARED ? path[hops] : random.nextInt(network.terminals()),
                random.nextInt(2),
                payload == Payload.SUM && random.nextBoolean() ? Op.COPY : Op.SUM,
                random.nextBoolean() ? null : random.ints(hops, 1, 3).toArray(),
                random.nextBoolean() ? null : random.ints(hops, 1, 3).toArray());
    }
}
