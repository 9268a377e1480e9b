package dev.lockstep.format.export.plan;

import java.util.Comparator;
import java.util.List;

/**
 * One rank's part of a schedule.
 *
 * @param inputs the pieces of its input buffer
 * @param outputs the pieces of its output buffer
 * @param ownPiece where its first input piece belongs in the output, or 0 if it has no place there
 * @param scratch the address of each piece of its scratch space
 * @param operations by step, with a step's messages last and in the schedule's order. Each follows all that it waits for.
 */
public record RankPlan(int inputs, int outputs, int ownPiece, List<Integer> scratch, List<RankOperation> operations) {
    public RankPlan {
        operations = operations.stream()
                .sorted(Comparator.comparingInt(RankOperation::step)
                        .thenComparingInt(operation -> operation.action().isMessage()
                                ? operation.transfer().number()
                                : -1))
                .toList();
    }
}
