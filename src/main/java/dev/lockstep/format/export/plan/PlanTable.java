package dev.lockstep.format.export.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A rank's paced plan as lines of numbers, which the programs in C and Python read at their first call. A compiler takes
 * text far faster than an initialiser with as many numbers.
 *
 * <p>The numbers are the pieces of input and of output, {@link RankPlan#ownPiece}, and how many scratch pieces, operations
 * and edges there are; the address of each scratch piece; and for each operation its action, step, peer, two positions,
 * pieces and number of edges, and how far back each edge leads. Any weights come last. A position is 3 * index + buffer.
 */
public final class PlanTable {
    private static final int LINE = 100;

    private final List<String> lines = new ArrayList<>();
    private final StringBuilder line = new StringBuilder();

    private PlanTable() {}

    public static List<String> lines(SchedulePlan schedule, int rank) {
        RankPlan plan = schedule.pacedRank(rank);
        PlanTable table = new PlanTable();
        int edges = plan.operations().stream()
                .mapToInt(operation -> operation.after().size())
                .sum();
        table.add(
                plan.inputs(),
                plan.outputs(),
                plan.ownPiece(),
                plan.scratch().size(),
                plan.operations().size(),
                edges);
        plan.scratch().forEach(table::add);
        Map<RankOperation, Integer> numbers = new HashMap<>();
        for (RankOperation operation : plan.operations()) {
            table.add(operation);
            operation
                    .after()
                    .forEach(earlier -> table.add(numbers.size() - Objects.requireNonNull(numbers.get(earlier))));
            numbers.put(operation, numbers.size());
        }
        schedule.weights(rank, plan.scratch()).forEach(table::add);
        table.lines.add(table.line.toString());
        return table.lines;
    }

    @SuppressWarnings("EnumOrdinal")
    private void add(RankOperation operation) {
        add(operation.action().ordinal(), operation.step(), operation.peer());
        for (BufferPosition position : List.of(operation.from(), operation.to())) {
            add(3 * position.index() + position.buffer().ordinal());
        }
        add(operation.pieces(), operation.after().size());
    }

    private void add(int... numbers) {
        for (int number : numbers) {
            if (line.length() >= LINE) {
                lines.add(line.toString());
                line.setLength(0);
            }
            line.append(line.isEmpty() ? "" : " ").append(number);
        }
    }
}
