package dev.lockstep.format.export.plan;

import dev.lockstep.format.export.plan.BufferPosition.RankBuffer;
import dev.lockstep.format.export.plan.PlannedTransfer.AddressedPiece;
import dev.lockstep.format.export.plan.RankOperation.Action;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns one rank's transfers into operations in single-assignment form: whatever arrives goes to memory that nothing
 * has used, and a partial sum is added to the newcomer. A send therefore reads the value as of its start however late it
 * completes, and only true dependencies remain. The last value of a piece goes to the output.
 *
 * <p>A reduction may run in place, so the output of a piece is written only after its input has been read. O(pieces).
 */
final class RankPlanner {
    private record Move(BufferPosition from, BufferPosition to) {
        boolean follows(Move other) {
            return from.equals(other.from.plus(1)) && to.equals(other.to.plus(1));
        }
    }

    private final int[] inputs;
    private final int[] outputs;
    private final IntPredicate sums;
    private final int longestRun;
    private final List<Integer> scratch = new ArrayList<>();
    private final List<RankOperation> operations = new ArrayList<>();
    private final Map<BufferPosition, RankOperation> writers = new HashMap<>();

    /** These three are by address. */
    private final Map<Integer, BufferPosition> values = new HashMap<>();

    private final Map<Integer, Integer> arrivalsLeft = new HashMap<>();
    private final Map<Integer, List<RankOperation>> inputReaders = new HashMap<>();

    /** The addresses of each buffer ascend. No local operation takes more than {@code longestRun} pieces. */
    RankPlanner(int[] inputs, int[] outputs, IntPredicate sums, int longestRun) {
        this.inputs = inputs;
        this.outputs = outputs;
        this.sums = sums;
        this.longestRun = longestRun;
    }

    /** The sends are in the schedule's order. */
    RankPlan plan(List<PlannedTransfer> sends, List<PlannedTransfer> receives) {
        receives.forEach(
                transfer -> transfer.addresses().forEach(address -> arrivalsLeft.merge(address, 1, Integer::sum)));
        keepOwnPieces();
        Queue<PlannedTransfer> arriving = new ArrayDeque<>(
                receives.stream().sorted(PlannedTransfer.BY_ARRIVAL).toList());
        for (PlannedTransfer transfer : sends) {
            while (!arriving.isEmpty() && arriving.element().usable() <= transfer.step()) {
                receive(arriving.remove());
            }
            send(transfer);
        }
        arriving.forEach(this::receive);
        int ownPiece =
                inputs.length > 0 && isOutput(inputs[0]) ? output(inputs[0]).index() : 0;
        return new RankPlan(inputs.length, outputs.length, ownPiece, scratch, operations);
    }

    private void keepOwnPieces() {
        List<Move> kept = new ArrayList<>();
        for (int index = 0; index < inputs.length; index++) {
            int address = inputs[index];
            values.put(address, new BufferPosition(RankBuffer.INPUT, index));
            if (isOutput(address) && !(sums.test(address) && arrivalsLeft.containsKey(address))) {
                kept.add(new Move(value(address), output(address)));
            }
        }
        addLocal(Action.COPY, 0, null, kept);
    }

    /** A message is consecutive in memory, so pieces that lie apart are copied together first. */
    private void send(PlannedTransfer transfer) {
        List<Integer> addresses = transfer.addresses();
        List<BufferPosition> sources = addresses.stream().map(this::value).toList();
        BufferPosition first;
        if (BufferPosition.areConsecutive(sources)) {
            first = sources.get(0);
        } else if (addresses.stream().noneMatch(sums::test) && areConsecutiveOutputs(addresses)) {
            first = output(addresses.get(0));
        } else {
            first = allocate(addresses);
            addLocal(
                    Action.COPY,
                    transfer.step(),
                    transfer,
                    IntStream.range(0, sources.size())
                            .mapToObj(i -> new Move(sources.get(i), first.plus(i)))
                            .toList());
        }
        add(new RankOperation(Action.SEND, transfer.step(), transfer, first, first, addresses.size()));
    }

    private void receive(PlannedTransfer transfer) {
        List<Integer> addresses = transfer.addresses();
        boolean direct = areConsecutiveOutputs(addresses)
                && transfer.pieces().stream()
                        .allMatch(piece -> isLast(piece.address()) && isOutputFree(piece, transfer.step()));
        BufferPosition first = direct ? output(addresses.get(0)) : allocate(addresses);
        add(new RankOperation(Action.RECEIVE, transfer.step(), transfer, first, first, addresses.size()));
        List<Move> additions = new ArrayList<>();
        List<Move> results = new ArrayList<>();
        for (int i = 0; i < addresses.size(); i++) {
            int address = addresses.get(i);
            boolean isResult = isLast(address) && isOutput(address);
            if (transfer.pieces().get(i).adds() && values.containsKey(address)) {
                additions.add(new Move(value(address), first.plus(i)));
            }
            if (isResult && !direct) {
                results.add(new Move(first.plus(i), output(address)));
            }
            if (sums.test(address) || !values.containsKey(address)) {
                values.put(address, first.plus(i));
            }
            arrivalsLeft.merge(address, -1, Integer::sum);
        }
        addLocal(Action.ADD, transfer.usable(), transfer, additions);
        addLocal(Action.COPY, transfer.usable(), transfer, results);
    }

    /** Whether the next arrival gives a piece its last value. Only a sum changes once it is held. */
    private boolean isLast(int address) {
        return sums.test(address) ? arrivalsLeft.getOrDefault(address, 0) == 1 : !values.containsKey(address);
    }

    /** Whether a reduction in place has done with a piece's input by a step. */
    private boolean isOutputFree(AddressedPiece piece, int step) {
        BufferPosition value = values.get(piece.address());
        return !(piece.adds() && value != null && value.buffer() == RankBuffer.INPUT)
                && inputReaders.getOrDefault(piece.address(), List.of()).stream()
                        .allMatch(reader -> reader.transfer().usable() <= step);
    }

    /** Adds one operation for each run of moves that are consecutive at both ends. */
    private void addLocal(Action action, int step, @Nullable PlannedTransfer transfer, List<Move> moves) {
        for (List<Move> run : Runs.of(moves, longestRun, (before, move) -> move.follows(before))) {
            add(new RankOperation(
                    action, step, transfer, run.get(0).from(), run.get(0).to(), run.size()));
        }
    }

    private void add(RankOperation operation) {
        for (int i = 0; i < operation.pieces(); i++) {
            if (operation.action() != Action.SEND) {
                write(operation, operation.to().plus(i));
            }
            if (operation.action() != Action.RECEIVE) {
                read(operation, operation.from().plus(i));
            }
        }
        operations.add(operation);
    }

    private void read(RankOperation operation, BufferPosition position) {
        RankOperation writer = writers.get(position);
        if (writer != null) {
            operation.after().add(writer);
        } else if (sums.test(inputs[position.index()]) && arrivalsLeft.containsKey(inputs[position.index()])) {
            inputReaders
                    .computeIfAbsent(inputs[position.index()], unused -> new ArrayList<>())
                    .add(operation);
        }
    }

    private void write(RankOperation operation, BufferPosition position) {
        RankOperation writer = writers.put(position, operation);
        if (writer != null) {
            operation.after().add(writer);
        } else if (position.buffer() == RankBuffer.OUTPUT) {
            operation.after().addAll(inputReaders.getOrDefault(outputs[position.index()], List.of()));
        }
    }

    private BufferPosition value(int address) {
        return Objects.requireNonNull(values.get(address), "only a valid schedule has a plan");
    }

    private BufferPosition allocate(List<Integer> addresses) {
        scratch.addAll(addresses);
        return new BufferPosition(RankBuffer.SCRATCH, scratch.size() - addresses.size());
    }

    private boolean areConsecutiveOutputs(List<Integer> addresses) {
        return addresses.stream().allMatch(this::isOutput)
                && BufferPosition.areConsecutive(
                        addresses.stream().map(this::output).toList());
    }

    private boolean isOutput(int address) {
        return output(address).index() >= 0;
    }

    private BufferPosition output(int address) {
        return new BufferPosition(RankBuffer.OUTPUT, Arrays.binarySearch(outputs, address));
    }
}
