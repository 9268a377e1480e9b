package dev.lockstep.format.schedule;

import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.format.NamedColumns;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Collects the rows of a timed table. Rows with the same label in the column {@code transfer} are packed as one. */
final class TimedRows implements ScheduleRows {
    private static final Pattern AROUND_UNIT = Pattern.compile("(?i)^\\W*(start)?[\\s_]*(time)?|\\P{L}");
    private static final Pattern CYCLES = Pattern.compile("(?i)^cycles? *| *cycles?$");
    private static final Pattern BARE = Pattern.compile(".*[0-9]");

    private final Problem problem;
    private final List<Transfer> transfers = new ArrayList<>();
    private final Map<String, Integer> labelled = new HashMap<>();
    private final Map<Integer, List<Piece>> packed = new HashMap<>();

    /** The start of the row above, which a row with an empty start shares, as below a merged cell. */
    private long start = -1;

    TimedRows(Problem problem) {
        this.problem = problem;
    }

    @Override
    public List<String> columns() {
        return List.of(
                "start time cycle starttime startcycle startcycles startps startns startus startms",
                "unit",
                "transfer",
                "arrival");
    }

    @Override
    public void add(NamedColumns columns, CsvRow row, Transfer transfer) {
        String typed = columns.cell(row, "start");
        if (!typed.isEmpty() || start < 0) {
            String unit = columns.cell(row, "unit");
            start = start(
                    typed,
                    unit.isEmpty()
                            ? AROUND_UNIT.matcher(columns.heading("start")).replaceAll("")
                            : unit);
        }
        String label = columns.cell(row, "transfer");
        Integer earlier = label.isEmpty() ? null : labelled.putIfAbsent(label, transfers.size());
        if (earlier == null) {
            transfers.add(transfer.startingAt(start));
            return;
        }
        Transfer first = transfers.get(earlier);
        if (first.start() != start || !Arrays.equals(first.path(), transfer.path())) {
            throw new InputException("transfer '" + label
                    + "' has another start or path in an earlier row: give each transfer a label of its own");
        }
        packed.computeIfAbsent(earlier, unused -> new ArrayList<>(first.pieces()))
                .addAll(transfer.pieces());
    }

    @Override
    public Schedule schedule() {
        packed.forEach(
                (index, pieces) -> transfers.set(index, transfers.get(index).carrying(pieces)));
        return Schedule.timed(problem, transfers);
    }

    /** The unit is that of a figure that has none of its own. */
    private long start(String typed, String unit) {
        String figure = BARE.matcher(typed).matches() ? Csv.plainDigits(typed) : typed;
        if (!problem.collective().isSized()) {
            if (Quantities.isTimeUnit(unit)) {
                throw new InputException("the start is in " + unit + ", and cycles are counted: give --size");
            }
            return Names.longNumber(
                    "a start in cycles", CYCLES.matcher(figure).replaceAll(""), 0, Model.MAX_START_CYCLE);
        }
        if (!BARE.matcher(figure).matches()) {
            return Quantities.picoseconds("a start", Csv.withDecimalPoint(figure));
        }
        return unit.equals(FileUnit.PS.toString())
                ? Names.longNumber("a start in ps", figure, 0, Quantities.MAX_PICOSECONDS)
                : Quantities.picoseconds("a start", Csv.withDecimalPoint(figure) + unit);
    }
}
