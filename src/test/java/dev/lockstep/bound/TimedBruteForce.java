package dev.lockstep.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.schedule.TransferTimes;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Violation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The shortest timed schedule of a tiny problem, by enumeration and with no code of the bounds. At each time in turn it
 * tries every set of useful transfers, over every path and packed in every way. It leaves out only a transfer that could
 * as well have started earlier. The validator says what is allowed.
 */
final class TimedBruteForce {
    /** A chunk or a block, with the terminals that hold a part of it at first and those that need it whole. */
    private record Item(Piece piece, List<Integer> holders, List<Integer> needers) {}

    /** A path, and the items on it as a bit mask. */
    private record Move(Transfer bare, int items) {}

    /** The parts of an item that arrive at a terminal, as a bit mask. */
    private record Write(int item, int terminal, long arrival, int parts) {}

    private static final int WORK_PER_VALIDATION = 40;

    private final Problem problem;
    private final List<Item> items = new ArrayList<>();
    private final List<Move> moves = new ArrayList<>();
    private final List<Transfer> sent = new ArrayList<>();
    private final List<Write> writes = new ArrayList<>();
    private long shortest;
    private long work;

    private TimedBruteForce(Problem problem, long limit, long work) {
        this.problem = problem;
        this.work = work;
        shortest = limit + 1;
        listItems(problem.collective());
        boolean sized = problem.collective().isSized();
        boolean packing = sized && problem.model().byteCosts().packing();
        Network network = problem.network();
        List<Transfer> paths = new Walks(problem, () -> {})
                .transfers(0).stream()
                        .sorted(Comparator.comparingInt(List::size))
                        .map(walk -> Transfer.along(IntStream.concat(
                                                IntStream.of(network.from(walk.get(0))),
                                                walk.stream().mapToInt(network::to))
                                        .toArray())
                                .withLanes(
                                        sized
                                                ? null
                                                : walk.stream()
                                                        .mapToInt(network::lane)
                                                        .toArray()))
                        .distinct()
                        .toList();
        for (Transfer path : paths) {
            IntStream.range(1, 1 << items.size())
                    .filter(set -> packing || Integer.bitCount(set) == 1)
                    .forEach(set -> moves.add(new Move(path, set)));
        }
    }

    /** The least time up to a limit of the schedules that it finds with so much work, counted in transfers considered. */
    static OptionalLong shortest(Problem problem, long limit, long work) {
        TimedBruteForce force = new TimedBruteForce(problem, limit, work);
        force.extend(0, 0);
        return force.shortest <= limit ? OptionalLong.of(force.shortest) : OptionalLong.empty();
    }

    private void listItems(Collective collective) {
        if (collective.payload() == Payload.PRIVATE) {
            collective.forEachPair((from, to, pieces) -> IntStream.range(0, pieces)
                    .forEach(piece ->
                            items.add(new Item(new Piece(from, to, piece, Op.SUM), List.of(from), List.of(to)))));
            return;
        }
        boolean shared = collective.payload() == Payload.SHARED;
        for (int owner : shared ? collective.senders() : collective.blocks()) {
            for (int piece = 0; piece < collective.chunks(); piece++) {
                items.add(new Item(
                        new Piece(owner, owner, piece, Op.SUM),
                        shared ? List.of(owner) : collective.senders(),
                        shared || collective.kind() == Kind.ALLREDUCE ? collective.receivers() : List.of(owner)));
            }
        }
    }

    private void extend(long now, int firstMove) {
        for (long time = now; time < shortest && work > 0; time++) {
            for (int index = time == now ? firstMove : 0; index < moves.size() && work > 0; index++) {
                Move move = moves.get(index);
                Transfer transfer = transfer(move, time);
                work--;
                if (transfer != null
                        && TransferTimes.arrival(problem, transfer) < shortest
                        && !couldStartEarlier(move, transfer)
                        && isAllowed(transfer)) {
                    send(move, transfer, index);
                }
            }
        }
    }

    private void send(Move move, Transfer transfer, int index) {
        int earlierWrites = writes.size();
        long arrival = TransferTimes.arrival(problem, transfer);
        itemsOf(move)
                .forEach(item -> writes.add(new Write(
                        item, transfer.receiver(), arrival, parts(item, transfer.sender(), transfer.start()))));
        sent.add(transfer);
        Schedule schedule = Schedule.timed(problem, sent);
        if (isComplete()) {
            assertThat(Validator.check(schedule).violations()).as("%s", problem).isEmpty();
            shortest = Math.min(shortest, schedule.time());
        } else if (schedule.time() < shortest) {
            extend(transfer.start(), index + 1);
        }
        sent.remove(sent.size() - 1);
        writes.subList(earlierWrites, writes.size()).clear();
    }

    /** Null unless every item brings the receiver a part that it would not have by then or later. */
    private @Nullable Transfer transfer(Move move, long start) {
        Transfer bare = move.bare();
        Payload payload = problem.collective().payload();
        List<Piece> pieces = new ArrayList<>();
        for (int item : itemsOf(move).toArray()) {
            int carried = parts(item, bare.sender(), start);
            int there = parts(item, bare.receiver(), Long.MAX_VALUE);
            if ((carried & ~there) == 0 || ((carried & there) != 0 && (there & ~carried) != 0)) {
                return null;
            }
            Piece piece = items.get(item).piece();
            pieces.add(new Piece(
                    payload == Payload.SUM ? bare.sender() : piece.origin(),
                    payload == Payload.SHARED ? bare.receiver() : piece.target(),
                    piece.chunk(),
                    (carried & there) == 0 ? Op.SUM : Op.COPY));
        }
        return bare.carrying(pieces).startingAt(start);
    }

    private boolean couldStartEarlier(Move move, Transfer transfer) {
        long start = transfer.start();
        return start > 0
                && itemsOf(move)
                        .allMatch(item ->
                                parts(item, transfer.sender(), start - 1) == parts(item, transfer.sender(), start))
                && isAllowed(transfer.startingAt(start - 1));
    }

    private boolean isAllowed(Transfer transfer) {
        work -= WORK_PER_VALIDATION;
        return Validator.check(Schedule.timed(
                        problem,
                        Stream.concat(sent.stream(), Stream.of(transfer)).toList()))
                .violations()
                .stream()
                .allMatch(violation -> violation.kind() == Violation.Rule.UNDELIVERED);
    }

    private boolean isComplete() {
        return IntStream.range(0, items.size())
                .allMatch(item -> items.get(item).needers().stream()
                        .allMatch(needer -> Integer.bitCount(parts(item, needer, Long.MAX_VALUE))
                                == items.get(item).holders().size()));
    }

    private int parts(int item, int terminal, long time) {
        int parts = items.get(item).holders().contains(terminal) ? 1 << terminal : 0;
        for (Write write : writes) {
            parts |=
                    write.item() == item && write.terminal() == terminal && write.arrival() <= time ? write.parts() : 0;
        }
        return parts;
    }

    private IntStream itemsOf(Move move) {
        return IntStream.range(0, items.size()).filter(item -> (move.items() >> item & 1) == 1);
    }
}
