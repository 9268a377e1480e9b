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
public record Case(Options options, List<Long> seeds, Identity identity, String problem) {
    private static final int QUICK_SEEDS = 2;
    private static final int QUICK_GENERATIONS = 2;
    private static final Duration QUICK_TIME = Duration.ofMillis(100);

    static Case of(Options options, List<Long> seeds, Problem problem) {
        StringWriter text = new StringWriter();
        try {
            ScheduleFiles.write(ScheduleFile.of(new Schedule(problem, List.of())), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Case(options, seeds, Identity.of(problem), text.toString());
    }

    /** The same with its first seeds and a small budget. */
    Case quick() {
        Budget budget = options.budget();
        Options cut = options;
        if (budget.time() != null && budget.time().compareTo(QUICK_TIME) > 0) {
            cut = cut.with(Key.TIME, QUICK_TIME.toMillis() + "ms");
        }
        if (budget.time() == null && budget.generations() > QUICK_GENERATIONS) {
            cut = cut.with(Key.GENERATIONS, Integer.toString(QUICK_GENERATIONS));
        }
        return new Case(cut, seeds.stream().limit(QUICK_SEEDS).toList(), identity, problem);
    }
}
