package dev.lockstep.format.export.plan;

import dev.lockstep.format.export.plan.ChunkAddresses.AddressRange;
import dev.lockstep.format.export.plan.PlannedTransfer.AddressedPiece;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A valid schedule as operations of each rank, which run without a clock.
 *
 * <p>A message waits only for transfers that start before it, so nothing deadlocks if two ranks post their messages in
 * the schedule's order, even where a send blocks until it is received. Without {@link Pacing}, the same holds for the order
 * of arrival.
 */
public final class SchedulePlan {
    private final Schedule schedule;
    private final Collective collective;
    private final ChunkAddresses addresses;
    private final BlockSizes sizes;

    /** By address: whether it is a sum, and the units of its block. */
    private final BitSet sums = new BitSet();

    private final int[] weights;

    private final int longestRun;
    private final int[][] inputs;
    private final int[][] outputs;
    private final List<List<PlannedTransfer>> sends = new ArrayList<>();
    private final List<List<PlannedTransfer>> receives = new ArrayList<>();
    private int transfers;
    private int longestMessage = 1;

    /** With one message for each transfer. */
    public static SchedulePlan of(Schedule schedule) {
        return new SchedulePlan(schedule, schedule.collective(), Integer.MAX_VALUE, List::of);
    }

    /**
     * With one message for each run of consecutive pieces that a transfer adds, or does not add.
     *
     * @param chunks how many pieces of each block to keep
     */
    public static SchedulePlan inRuns(Schedule schedule, int chunks, int longestRun) {
        return new SchedulePlan(
                schedule,
                schedule.collective().withChunks(chunks),
                longestRun,
                pieces -> Runs.of(
                        pieces,
                        longestRun,
                        (before, piece) -> piece.address() == before.address() + 1 && piece.adds() == before.adds()));
    }

    private SchedulePlan(
            Schedule schedule,
            Collective collective,
            int longestRun,
            Function<List<AddressedPiece>, List<List<AddressedPiece>>> messages) {
        this.schedule = schedule;
        this.collective = collective;
        this.longestRun = longestRun;
        addresses = new ChunkAddresses(collective);
        sizes = new BlockSizes(collective);
        weights = new int
                [addresses.ranges().stream().mapToInt(AddressRange::pieces).sum()];
        for (AddressRange range : addresses.ranges()) {
            int end = range.address() + range.pieces();
            sums.set(range.address(), end, range.part().collective().payload() == Payload.SUM);
            Arrays.fill(
                    weights,
                    range.address(),
                    end,
                    sizes.units(
                            range.part().collective(),
                            range.holders().get(0),
                            range.destinations().get(0)));
        }
        int ranks = schedule.network().terminals();
        inputs = addresses.byRank(ranks, AddressRange::holders);
        outputs = addresses.byRank(ranks, AddressRange::destinations);
        for (int rank = 0; rank < ranks; rank++) {
            sends.add(new ArrayList<>());
            receives.add(new ArrayList<>());
        }
        StepClock clock = new StepClock(schedule);
        for (int step = 0; step < schedule.steps().size(); step++) {
            for (Transfer transfer : schedule.steps().get(step)) {
                if (!isIdleLoop(transfer)) {
                    add(clock, step, transfer, messages.apply(pieces(transfer)));
                }
            }
        }
    }

    public int ranks() {
        return inputs.length;
    }

    public int inputs(int rank) {
        return inputs[rank].length;
    }

    public int outputs(int rank) {
        return outputs[rank].length;
    }

    /** Whether its blocks are counted in {@link BlockSizes units}, since they need not be equal. */
    public boolean isWeighted() {
        return !collective.hasEqualPieces();
    }

    /** The bytes that the count of a call came to when the schedule was made, or 0 without a size. */
    public double countedBytes() {
        return isWeighted()
                ? sizes.unitBytes()
                : collective.pieceBytes(0, 0).multiply(piecesPerCount()).doubleValue();
    }

    public List<AddressRange> ranges() {
        return addresses.ranges();
    }

    /** The pieces of a range or, if it is weighted, its units. */
    public int size(AddressRange range) {
        return isWeighted()
                ? sizes.checked((long) weights[range.address()] * (range.pieces() / collective.chunks()))
                : range.pieces();
    }

    /** By rank, the summed size of some ranges that name it in a role. */
    public int[] sizes(List<AddressRange> ranges, Function<AddressRange, List<Integer>> role) {
        int[] totals = new int[ranks()];
        ranges.forEach(range ->
                role.apply(range).forEach(rank -> totals[rank] = sizes.checked((long) totals[rank] + size(range))));
        return totals;
    }

    /** The units of the block of each piece of a rank's input, output and scratch; none unless it is weighted. */
    IntStream weights(int rank, List<Integer> scratch) {
        return !isWeighted()
                ? IntStream.empty()
                : Stream.of(
                                IntStream.of(inputs[rank]),
                                IntStream.of(outputs[rank]),
                                scratch.stream().mapToInt(address -> address))
                        .flatMapToInt(each -> each)
                        .map(address -> weights[address]);
    }

    /** The most pieces in a message or, if it is weighted, units; at least 1. */
    public int longestMessage() {
        return longestMessage;
    }

    /** The pieces that the count of a call covers: a block, or all blocks of an allreduce. */
    public int piecesPerCount() {
        return collective.chunks()
                * (!isWeighted() && collective.kind() == Kind.ALLREDUCE
                        ? collective.blocks().size()
                        : 1);
    }

    /** Works out a rank's operations, which wait only for data. */
    public RankPlan rank(int rank) {
        return new RankPlanner(inputs[rank], outputs[rank], sums::get, longestRun)
                .plan(sends.get(rank), receives.get(rank));
    }

    /** The same, where messages also wait for their turn on a channel. */
    RankPlan pacedRank(int rank) {
        return Pacing.apply(rank(rank), schedule.model());
    }

    private List<AddressedPiece> pieces(Transfer transfer) {
        boolean keepsAll = collective.chunks() == schedule.collective().chunks();
        return transfer.pieces().stream()
                .filter(piece -> keepsAll || piece.chunk() < collective.chunks())
                .map(piece -> new AddressedPiece(
                        addresses.address(piece),
                        collective.payloadOf(piece.chunk()) == Payload.SUM && piece.op() == Transfer.Op.SUM))
                .sorted(Comparator.comparingInt(AddressedPiece::address))
                .toList();
    }

    private void add(StepClock clock, int step, Transfer transfer, List<List<AddressedPiece>> messages) {
        long arrival = clock.arrival(step, transfer);
        int released = clock.stepAt(clock.release(step, transfer));
        for (List<AddressedPiece> pieces : messages) {
            PlannedTransfer planned = new PlannedTransfer(
                    transfers++,
                    transfer.sender(),
                    transfer.receiver(),
                    transfer.node(1),
                    transfer.node(transfer.hops() - 1),
                    step,
                    released,
                    clock.stepAt(arrival),
                    arrival,
                    pieces);
            sends.get(transfer.sender()).add(planned);
            receives.get(transfer.receiver()).add(planned);
            longestMessage = Math.max(
                    longestMessage,
                    isWeighted()
                            ? sizes.checked(pieces.stream()
                                    .mapToLong(piece -> (weights[piece.address()] - 1) / collective.chunks() + 1)
                                    .sum())
                            : pieces.size());
        }
    }

    /** A transfer that ends where it began does nothing, unless a sum can change while it is under way. */
    private boolean isIdleLoop(Transfer transfer) {
        boolean isLoop = transfer.sender() == transfer.receiver();
        if (isLoop
                && transfer.pieces().stream().anyMatch(piece -> collective.payloadOf(piece.chunk()) == Payload.SUM)
                && (schedule.model().isTimed() || schedule.model().switching() == Switching.TDM)) {
            throw new InputException("'" + schedule.network().name(transfer.sender())
                    + "' sends a partial sum to itself, which cannot be exported: remove that transfer");
        }
        return isLoop;
    }
}
