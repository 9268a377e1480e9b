package dev.lockstep.validate;

import static java.util.stream.Collectors.joining;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Violation.TransferPosition;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A schedule's transfers numbered from 0 in the order of the file, with their times and their names in messages. */
final class TransferIndex {
    private static final int MAX_NAMED = 4;
    private static final int MAX_HOPS_NAMED = 12;

    private final Schedule schedule;
    private final Network network;
    private final boolean slotted;
    private final Transfer[] transfers;
    private final int[] stepOf;
    private final long[] starts;
    private final int[] firstOfStep;

    TransferIndex(Schedule schedule) {
        this.schedule = schedule;
        network = schedule.collective().isSized() ? schedule.network().merged() : schedule.network();
        slotted = schedule.model().switching() == Switching.TDM;
        transfers = schedule.steps().stream().flatMap(List::stream).toArray(Transfer[]::new);
        stepOf = new int[transfers.length];
        firstOfStep = new int[schedule.steps().size() + 1];
        for (int step = 0; step < schedule.steps().size(); step++) {
            firstOfStep[step + 1] =
                    firstOfStep[step] + schedule.steps().get(step).size();
            Arrays.fill(stepOf, firstOfStep[step], firstOfStep[step + 1], step);
        }
        starts = new long[transfers.length];
        Arrays.setAll(starts, number -> schedule.model().isTimed() ? transfers[number].start() : stepOf[number]);
    }

    /** In bytes, parallel channels are one. */
    Network network() {
        return network;
    }

    Collective collective() {
        return schedule.collective();
    }

    Model model() {
        return schedule.model();
    }

    /** Whether a transfer takes a slot for each hop, as under TDM. */
    boolean slotted() {
        return slotted;
    }

    int size() {
        return transfers.length;
    }

    Transfer transfer(int number) {
        return transfers[number];
    }

    /** The number of a step's first transfer; past the last step, the number of transfers. */
    int first(int step) {
        return firstOfStep[Math.min(step, firstOfStep.length - 1)];
    }

    int step(int number) {
        return stepOf[number];
    }

    /** In a schedule of steps, the step in which a transfer ends. */
    int lastStep(int number) {
        return stepOf[number] + (slotted ? transfers[number].hops() : 0);
    }

    /** A transfer's start in a timed schedule, and otherwise its step. */
    long start(int number) {
        return starts[number];
    }

    /** The first time at which data can be sent on: that of its arrival, or the step after it. */
    long usableFrom(long arrival) {
        return model().isTimed() ? arrival : arrival + 1;
    }

    TransferPosition position(int number) {
        return new TransferPosition(stepOf[number], number - firstOfStep[stepOf[number]]);
    }

    /** A step or slot, counted from 1; a cycle; or microseconds with all their digits. */
    String timeName(long time) {
        return switch (model().unit()) {
            case STEP -> (slotted ? "slot " : "step ") + (time + 1);
            case CYCLE -> "cycle " + time;
            case PICOSECOND -> BigDecimal.valueOf(time, 6).stripTrailingZeros().toPlainString() + " us";
        };
    }

    /** The channels that draw on one capacity: this one and, under half duplex, its opposite. */
    List<Integer> sharingCapacity(int channel) {
        int opposite = model().duplex() == Model.Duplex.HALF ? network.opposite(channel) : -1;
        return opposite < 0 ? List.of(channel) : List.of(channel, opposite);
    }

    String describeCapacity(int channel) {
        return (sharingCapacity(channel).size() == 1 ? "channel " : "half-duplex link ") + network.describe(channel);
    }

    String name(int node) {
        return network().name(node);
    }

    /** A transfer by its path, as in {@code 0->1->2}. */
    String describe(int number) {
        Transfer transfer = transfers[number];
        String start = IntStream.range(0, Math.min(transfer.hops(), MAX_HOPS_NAMED))
                .mapToObj(hop -> name(transfer.node(hop)) + "->")
                .collect(joining());
        return start + (transfer.hops() > MAX_HOPS_NAMED ? "...->" : "") + name(transfer.receiver());
    }

    /** As in {@code 0->1->2 (sent in cycle 5)}. */
    String describeWithStart(int number) {
        return describe(number) + (collective().isSized() ? " (sent at " : " (sent in ") + timeName(start(number))
                + ")";
    }

    /** Transfers that meet at some time, each with its start if it began earlier. */
    String describe(List<Integer> numbers, long time) {
        return list(numbers, number -> start(number) == time ? describe(number) : describeWithStart(number));
    }

    /** The first few of a list in words, and how many more there are. */
    static <T> String list(List<T> items, Function<T, String> words) {
        String named = items.stream().limit(MAX_NAMED).map(words).collect(joining(", "));
        return items.size() > MAX_NAMED ? named + " and " + (items.size() - MAX_NAMED) + " more" : named;
    }
}
