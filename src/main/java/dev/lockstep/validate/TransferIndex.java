package dev.lockstep.validate;

import static java.util.stream.Collectors.joining;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Violation.TransferPosition;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A schedule's transfers numbered from 0 in the order of the file, with their times and their names in messages. */
final class TransferIndex {
    private static final int MAX_NAMED = 4;
    private static final int MAX_HOPS_NAMED = 12;

    private final Schedule schedule;
    private final boolean slotted;
    private final Transfer[] transfers;
    private final int[] stepOf;
    private final int[] firstOfStep;

    TransferIndex(Schedule schedule) {
        this.schedule = schedule;
        slotted = schedule.model().switching() == Switching.TDM;
        transfers = schedule.steps().stream().flatMap(List::stream).toArray(Transfer[]::new);
        stepOf = new int[transfers.length];
        firstOfStep = new int[schedule.steps().size() + 1];
        for (int step = 0; step < schedule.steps().size(); step++) {
            firstOfStep[step + 1] =
                    firstOfStep[step] + schedule.steps().get(step).size();
            Arrays.fill(stepOf, firstOfStep[step], firstOfStep[step + 1], step);
        }
    }

    Network network() {
        return schedule.network();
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

    /** The step in which a transfer ends. Its chunk can be passed on from the next. */
    int arrival(int number) {
        return stepOf[number] + (slotted ? transfers[number].hops() : 0);
    }

    TransferPosition position(int number) {
        return new TransferPosition(stepOf[number], number - firstOfStep[stepOf[number]]);
    }

    String stepName(int step) {
        return (slotted ? "slot " : "step ") + (step + 1);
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

    /** Transfers that meet in a step, each with its own step if it began earlier. */
    String describe(List<Integer> numbers, int step) {
        return list(
                numbers,
                number -> describe(number) + (step(number) == step ? "" : " (sent in " + stepName(step(number)) + ")"));
    }

    /** The first few of a list in words, and how many more there are. */
    static String list(List<Integer> items, IntFunction<String> words) {
        String named = items.stream().limit(MAX_NAMED).map(words::apply).collect(joining(", "));
        return items.size() > MAX_NAMED ? named + " and " + (items.size() - MAX_NAMED) + " more" : named;
    }
}
