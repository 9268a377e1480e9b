package dev.lockstep.experiment.plan;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Settings.Budget;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;

/**
 * A row of a table: one problem, method and budget, to be run once with each seed.
 *
 * @param problem a schedule file without steps, which takes the problem to a machine that lacks the user's files
 */
public record ExperimentCase(CaseOptions options, List<Long> seeds, ProblemIdentity identity, String problem) {
    private static final int QUICK_SEEDS = 2;
    private static final int QUICK_GENERATIONS = 2;
    private static final Duration QUICK_TIME = Duration.ofMillis(100);

    static ExperimentCase of(CaseOptions options, List<Long> seeds, Problem problem) {
        StringWriter text = new StringWriter();
        try {
            ScheduleFiles.write(ScheduleFile.of(new Schedule(problem, List.of())), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ExperimentCase(options, seeds, ProblemIdentity.of(problem), text.toString());
    }

    /** The same with its first seeds and a small budget. */
    ExperimentCase quick() {
        Budget budget = options.budget();
        CaseOptions cut = options;
        if (budget.time() != null && budget.time().compareTo(QUICK_TIME) > 0) {
            cut = cut.with(options.timeKey(), QUICK_TIME.toMillis() + "ms");
        }
        if (budget.time() == null && budget.generations() > QUICK_GENERATIONS) {
            cut = cut.with(CaseKey.GENERATIONS, Integer.toString(QUICK_GENERATIONS));
        }
        return new ExperimentCase(cut, seeds.stream().limit(QUICK_SEEDS).toList(), identity, problem);
    }
}
