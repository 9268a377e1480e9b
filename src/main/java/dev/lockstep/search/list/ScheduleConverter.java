package dev.lockstep.search.list;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.search.tree.Pieces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns timetables into schedules, and schedules of any model into timetables. */
public final class ScheduleConverter {
    private ScheduleConverter() {}

    /** No transfer states a virtual channel. */
    public static Schedule write(Timetable table) {
        Network network = table.instance().network();
        List<Transfer> transfers = new ArrayList<>(table.size());
        Map<TimedPath, Transfer> bare = new HashMap<>();
        List<Piece> names = new ArrayList<>();
        for (int transfer : table.order()) {
            TimedPath path = table.path(transfer);
            names.clear();
            for (int leg = table.firstLeg(transfer); leg < table.firstLeg(transfer + 1); leg++) {
                table.pieces().addNames(table.piece(leg), path.sender, path.receiver, table.isCopy(leg), names);
            }
            transfers.add(bare.computeIfAbsent(path, unused -> along(network, path.channels))
                    .carrying(names)
                    .startingAt(table.start(transfer)));
        }
        Problem problem = table.instance().problem();
        return problem.model().isTimed()
                ? Schedule.timed(problem, transfers)
                : inSteps(problem, transfers, (int) table.time());
    }

    private static Schedule inSteps(Problem problem, List<Transfer> transfers, int length) {
        List<List<Transfer>> steps =
                Stream.<List<Transfer>>generate(ArrayList::new).limit(length).toList();
        transfers.forEach(transfer -> steps.get((int) transfer.start()).add(transfer.startingAt(0)));
        return new Schedule(problem, steps);
    }

    private static Transfer along(Network network, int[] channels) {
        int[] nodes = IntStream.concat(
                        IntStream.of(network.from(channels[0])),
                        Arrays.stream(channels).map(network::to))
                .toArray();
        boolean parallel =
                IntStream.range(0, channels.length).anyMatch(hop -> network.lanes(nodes[hop], nodes[hop + 1]) > 1);
        return Transfer.along(nodes)
                .withLanes(parallel ? Arrays.stream(channels).map(network::lane).toArray() : null);
    }

    /**
     * The transfers of a schedule for the same collective, but for those that the instance does not allow. A schedule of
     * steps gives a draft. Transfers that start together are listed by cyclic shifts, in which order they get in each other's way the least.
     */
    public static Timetable read(TimedInstance instance, Schedule schedule) {
        Network network = instance.network();
        ToIntFunction<Piece> numbering = instance.pieces().numbering();
        PathTable paths = new PathTable(instance);
        Comparator<Transfer> byShift = Comparator.comparingInt(
                transfer -> Math.floorMod(transfer.receiver() - transfer.sender(), network.terminals()));
        Timetable.Builder builder = new Timetable.Builder(instance);
        for (int step = 0; step < schedule.steps().size(); step++) {
            for (Transfer transfer :
                    schedule.steps().get(step).stream().sorted(byShift).toList()) {
                int[] channels = channels(network, transfer);
                if (channels.length == 0 || !instance.allows(channels)) {
                    continue;
                }
                for (Piece piece : transfer.pieces()) {
                    int number = numbering.applyAsInt(piece);
                    if (number != Pieces.NONE) {
                        builder.leg(number, piece.op() == Op.COPY);
                    }
                }
                builder.transfer(paths.of(channels), schedule.model().isTimed() ? transfer.start() : step);
            }
        }
        return builder.build();
    }

    /** None unless the path runs between terminals over channels that exist. A lane that has failed gives way to the last. */
    private static int[] channels(Network network, Transfer transfer) {
        int[] channels = new int[transfer.hops()];
        for (int hop = 0; hop < channels.length; hop++) {
            int lanes = network.lanes(transfer.node(hop), transfer.node(hop + 1));
            if (lanes == 0) {
                return new int[0];
            }
            channels[hop] = network.channel(transfer.node(hop), transfer.node(hop + 1))
                    + Math.min(lanes - 1, transfer.lane(hop));
        }
        return network.isTerminal(transfer.sender()) && network.isTerminal(transfer.receiver()) ? channels : new int[0];
    }
}
