package dev.lockstep.validate;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.ChunkIndex.Chunk;
import dev.lockstep.validate.Violation.Rule;
import dev.lockstep.validate.ViolationCollector.Detail;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/**
 * Follows one block of a reduction. A value is the set of terminals whose parts it adds up. Sets are never changed
 * once made, so a transfer in flight and all copies of a result share one. O(transfers * terminals / 64).
 */
final class ReductionCheck implements ChunkIndex.ChunkCheck {
    private record Write(long arrival, int receiver, int number, boolean copy, BitSet value) {}

    private static final Comparator<Write> ORDER = Comparator.comparingLong(Write::arrival)
            .thenComparingInt(Write::receiver)
            .thenComparingInt(Write::number);

    private final TransferIndex index;
    private final IntToLongFunction arrivals;
    private final ViolationCollector violations;
    private final BitSet everyPart = new BitSet();
    private final BitSet[] initial;
    private final BitSet[] values;
    private final PriorityQueue<Write> inFlight = new PriorityQueue<>(ORDER);
    private List<Integer> senders = List.of();

    ReductionCheck(TransferIndex index, IntToLongFunction arrivals, ViolationCollector violations) {
        this.index = index;
        this.arrivals = arrivals;
        this.violations = violations;
        initial = new BitSet[index.network().nodes()];
        Arrays.fill(initial, new BitSet());
        values = initial.clone();
    }

    /** Gives the senders of a reduction their parts, and takes those of the last one away. */
    private void begin(List<Integer> next) {
        senders.forEach(sender -> values[sender] = initial[sender] = new BitSet());
        everyPart.clear();
        senders = next;
        for (int sender : senders) {
            everyPart.set(sender);
            values[sender] = initial[sender] = new BitSet();
            initial[sender].set(sender);
        }
    }

    @Override
    public void check(Chunk block, int[] transfers, IntPredicate copies) {
        Collective collective = block.part();
        if (!collective.senders().equals(senders)) {
            begin(collective.senders());
        }
        for (int i = 0; i < transfers.length; i++) {
            applyWritesUsableAt(index.start(transfers[i]), block);
            send(block, transfers[i], copies.test(i));
        }
        applyWritesUsableAt(Long.MAX_VALUE, block);

        boolean toAll = collective.kind() == dev.lockstep.schedule.Kind.ALLREDUCE;
        for (int receiver : toAll ? collective.receivers() : List.of(block.target())) {
            checkComplete(block, receiver);
        }
        for (int number : transfers) {
            int receiver = index.transfer(number).receiver();
            values[receiver] = initial[receiver];
        }
    }

    private void send(Chunk block, int number, boolean copy) {
        Transfer transfer = index.transfer(number);
        int sender = transfer.sender();
        if (values[sender].isEmpty()) {
            violations.addForTransfer(
                    Rule.NOT_HELD,
                    number,
                    () -> "sends " + block.describe(index) + ", of which " + index.name(sender) + " holds nothing yet",
                    sender);
        }
        inFlight.add(new Write(arrivals.applyAsLong(number), transfer.receiver(), number, copy, values[sender]));
    }

    private void applyWritesUsableAt(long time, Chunk block) {
        while (!inFlight.isEmpty() && index.usableFrom(inFlight.element().arrival()) <= time) {
            Write first = inFlight.element();
            List<Integer> together = new ArrayList<>(2);
            boolean copied = false;
            while (!inFlight.isEmpty()
                    && inFlight.element().arrival() == first.arrival()
                    && inFlight.element().receiver() == first.receiver()) {
                Write write = inFlight.remove();
                together.add(write.number());
                copied |= applyWrite(block, write);
            }
            if (copied && together.size() > 1) {
                violations.add(Rule.WRITE_CONFLICT, first.arrival(), () -> conflict(block, first, together));
            }
        }
    }

    /** Whether the write was a copy. */
    private boolean applyWrite(Chunk block, Write write) {
        if (write.copy()) {
            values[write.receiver()] = write.value();
            return true;
        }
        BitSet before = values[write.receiver()];
        if (before.intersects(write.value())) {
            violations.add(Rule.DOUBLE_COUNT, write.arrival(), () -> doubleCount(block, write, before));
        }
        BitSet sum = (BitSet) before.clone();
        sum.or(write.value());
        values[write.receiver()] = sum;
        return false;
    }

    private Detail conflict(Chunk block, Write first, List<Integer> together) {
        return new Detail(
                "a copy meets another write to " + block.describe(index) + " at " + index.name(first.receiver()) + ": "
                        + index.describe(together, first.arrival()),
                together,
                List.of(),
                List.of(first.receiver()));
    }

    private Detail doubleCount(Chunk block, Write write, BitSet before) {
        BitSet twice = (BitSet) before.clone();
        twice.and(write.value());
        return new Detail(
                "transfer " + index.describe(List.of(write.number()), write.arrival()) + " counts " + parts(twice)
                        + " twice in " + block.describe(index) + " at " + index.name(write.receiver()),
                List.of(write.number()),
                List.of(),
                List.of(write.receiver()));
    }

    private void checkComplete(Chunk block, int receiver) {
        if (values[receiver].equals(everyPart)) {
            return;
        }
        violations.add(Rule.UNDELIVERED, ViolationCollector.NO_TIME, () -> {
            BitSet missing = (BitSet) everyPart.clone();
            missing.andNot(values[receiver]);
            return new Detail(
                    "terminal " + index.name(receiver) + " ends without " + parts(missing) + " in "
                            + block.describe(index),
                    List.of(),
                    List.of(),
                    List.of(receiver));
        });
    }

    private String parts(BitSet terminals) {
        return (terminals.cardinality() == 1 ? "the part of " : "the parts of ")
                + TransferIndex.list(terminals.stream().boxed().toList(), index::name);
    }
}
