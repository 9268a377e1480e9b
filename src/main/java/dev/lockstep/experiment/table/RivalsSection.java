package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.experiment.plan.CaseOptions;
import dev.lockstep.input.Plural;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** Timed schedules against the textbook's, and against those in steps that the experiment made for the same machine. */
record RivalsSection(ExperimentResults results) implements ReportSection {
    private static final String CAPTION =
            "Times are simulated on the row's machine, and the textbook schedules run as in lockstep compare."
                    + " The speed-up is over the fastest rival, and below 1 where that wins.";
    private static final String STEPS_CAPTION =
            " The step schedule is the fastest that this experiment found in steps for the same problem.";

    /** A timed row with its rivals, of which it has at least one. */
    private record RivalTimes(CaseResult row, OptionalLong stepSchedule) {
        double speedUp() {
            BaselineTime textbook = row.textbook();
            long rival =
                    Math.min(stepSchedule.orElse(Long.MAX_VALUE), textbook == null ? Long.MAX_VALUE : textbook.time());
            return row.time() == 0 ? 1 : (double) rival / row.time();
        }

        String textbook(Function<BaselineTime, String> cell) {
            return Optional.ofNullable(row.textbook()).map(cell).orElse("");
        }
    }

    @Override
    public Table<?> table() {
        boolean inSteps = compared().stream().anyMatch(times -> times.stepSchedule.isPresent());
        Table<RivalTimes> table = new Table<>(
                        "rivals",
                        "Timed schedules against their rivals",
                        CAPTION + (inSteps ? STEPS_CAPTION : ""),
                        compared())
                .keys(keys(), RivalTimes::row)
                .column("unit", times -> times.row.unit())
                .column("bound", times -> times.row.figure(times.row.bound()))
                .column("timed", times -> times.row.figure(times.row.time()));
        if (inSteps) {
            table.column(
                    "step schedule", times -> times.stepSchedule.isPresent() ? times.stepSchedule.getAsLong() : "");
        }
        return table.column("fastest textbook", times -> times.textbook(BaselineTime::name))
                .column("its time", times -> times.textbook(textbook -> times.row.figure(textbook.time())))
                .column("speed-up", times -> ReportText.ratio(times.speedUp()));
    }

    @Override
    public List<String> findings() {
        List<RivalTimes> compared = compared();
        double[] speedUps =
                compared.stream().mapToDouble(RivalTimes::speedUp).sorted().toArray();
        List<CaseOptions> lost = compared.stream()
                .filter(times -> times.speedUp() < 1)
                .map(times -> times.row.options().only(keys()::contains))
                .toList();
        return List.of("The timed schedule is faster than every rival in "
                + Arrays.stream(speedUps).filter(speedUp -> speedUp > 1).count()
                + " of " + Plural.count(compared.size(), "case") + " and slower than one in " + lost.size()
                + ReportText.bracketedList(lost)
                + "; the speed-up is " + ReportText.ratio(speedUps[0]) + " to "
                + ReportText.ratio(speedUps[speedUps.length - 1])
                + ", with a median of " + ReportText.ratio(Statistics.median(Arrays.stream(speedUps))) + ".");
    }

    private List<CaseKey> keys() {
        return results.keys().stream().filter(key -> key != CaseKey.SYNC).toList();
    }

    private List<RivalTimes> compared() {
        return results.solved().stream()
                .filter(row -> row.identity().model().isTimed())
                .map(row -> new RivalTimes(row, stepSchedule(row)))
                .filter(times -> times.stepSchedule.isPresent() || times.row.textbook() != null)
                .toList();
    }

    private OptionalLong stepSchedule(CaseResult timed) {
        return results.solved().stream()
                .filter(row -> !row.identity().model().isTimed() && problem(row).equals(problem(timed)))
                .mapToLong(row -> row.best().cycles())
                .min();
    }

    /** What a row has in common with its rivals. Their machine must be the same, and not only their keys. */
    private static List<Object> problem(CaseResult row) {
        return List.of(
                row.options().only(key -> key.ofProblem() && key != CaseKey.SYNC),
                row.identity().model().costs());
    }
}
