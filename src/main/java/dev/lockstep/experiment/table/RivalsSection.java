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
            "Times are simulated on the row's machine. The step schedule is the fastest that this"
                    + " experiment found for the same problem with barriers or without, and the textbook schedules run as in lockstep"
                    + " compare. The speed-up is over the faster of the two, and below 1 where that wins.";

    /** A timed row with its rivals, of which it has at least one. */
    private record Contest(CaseResult row, OptionalLong stepSchedule) {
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
        Table<Contest> table = new Table<>("rivals", "Timed schedules against their rivals", CAPTION, contests())
                .keys(keys(), Contest::row)
                .column("unit", contest -> contest.row.unit())
                .column("bound", contest -> contest.row.figure(contest.row.bound()))
                .column("timed", contest -> contest.row.figure(contest.row.time()));
        if (contests().stream().anyMatch(contest -> contest.stepSchedule.isPresent())) {
            table.column(
                    "step schedule",
                    contest -> contest.stepSchedule.isPresent() ? contest.stepSchedule.getAsLong() : "");
        }
        return table.column("fastest textbook", contest -> contest.textbook(BaselineTime::name))
                .column("its time", contest -> contest.textbook(textbook -> contest.row.figure(textbook.time())))
                .column("speed-up", contest -> ReportText.ratio(contest.speedUp()));
    }

    @Override
    public List<String> findings() {
        List<Contest> contests = contests();
        double[] speedUps =
                contests.stream().mapToDouble(Contest::speedUp).sorted().toArray();
        List<CaseOptions> lost = contests.stream()
                .filter(contest -> contest.speedUp() < 1)
                .map(contest -> contest.row.options().only(keys()::contains))
                .toList();
        return List.of("The timed schedule is faster than every rival in "
                + Arrays.stream(speedUps).filter(speedUp -> speedUp > 1).count()
                + " of " + Plural.count(contests.size(), "case") + " and slower than one in " + lost.size()
                + ReportText.bracketedList(lost)
                + "; the speed-up is " + ReportText.ratio(speedUps[0]) + " to "
                + ReportText.ratio(speedUps[speedUps.length - 1])
                + ", with a median of " + ReportText.ratio(Statistics.median(Arrays.stream(speedUps))) + ".");
    }

    private List<CaseKey> keys() {
        return results.keys().stream().filter(key -> key != CaseKey.SYNC).toList();
    }

    private List<Contest> contests() {
        return results.solved().stream()
                .filter(row -> row.identity().model().isTimed())
                .map(row -> new Contest(row, stepSchedule(row)))
                .filter(contest -> contest.stepSchedule.isPresent() || contest.row.textbook() != null)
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
