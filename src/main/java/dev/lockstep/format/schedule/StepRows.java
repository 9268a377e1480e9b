package dev.lockstep.format.schedule;

import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.format.NamedColumns;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Collects the rows of a table of steps. */
final class StepRows implements ScheduleRows {
    private static final Pattern STEP_WORD = Pattern.compile("(?i)^(step|slot|round) *(?=[0-9])");

    private final Problem problem;
    private final Consumer<String> notes;
    private final NavigableMap<Integer, List<Transfer>> byStep = new TreeMap<>();

    /** The step of the row above, which a row with an empty step continues, as below a merged cell. */
    private int step = -1;

    StepRows(Problem problem, Consumer<String> notes) {
        this.problem = problem;
        this.notes = notes;
    }

    static String stepNumber(String cell) {
        return Csv.plainDigits(STEP_WORD.matcher(cell).replaceFirst(""));
    }

    @Override
    public List<String> columns() {
        return List.of("step slot round time");
    }

    @Override
    public void add(NamedColumns columns, CsvRow row, Transfer transfer) {
        String typed = stepNumber(columns.cell(row, "step"));
        if (!typed.isEmpty() || step < 0) {
            step = Names.number("a step", typed, 0, Limit.TRANSFERS.max());
        }
        byStep.computeIfAbsent(step, unused -> new ArrayList<>()).add(transfer);
    }

    @Override
    public Schedule schedule() {
        int first = byStep.containsKey(0) ? 0 : 1;
        if (first == 0) {
            notes.accept("the table counts steps from 0, and Lockstep's messages count them from 1");
        }
        List<List<Transfer>> steps = new ArrayList<>();
        for (int number = first; !byStep.isEmpty() && number <= byStep.lastKey(); number++) {
            steps.add(byStep.getOrDefault(number, List.of()));
        }
        if (problem.model().switching() == Switching.TDM) {
            steps.addAll(Collections.nCopies(new Schedule(problem, steps).length() - steps.size(), List.of()));
        }
        return new Schedule(problem, steps);
    }
}
