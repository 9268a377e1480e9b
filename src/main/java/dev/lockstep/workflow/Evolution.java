package dev.lockstep.workflow;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.OutputStreams;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Outcome;
import dev.lockstep.search.Search;
import dev.lockstep.search.Settings;
import dev.lockstep.search.classic.ClassicSearch;
import dev.lockstep.workflow.compare.rival.Rivals;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** Runs the search on a problem, validates the result, and saves it. */
public final class Evolution {
    private static final Duration BETWEEN_CHECKPOINTS = Duration.ofSeconds(2);

    private Evolution() {}

    public static ValidatedResult run(Problem asked, Settings settings, Monitor monitor) {
        return run(asked, settings, monitor, Map.of());
    }

    /** The same, where the rivals of the problem may have been timed already. */
    public static ValidatedResult run(Problem asked, Settings settings, Monitor monitor, Map<Problem, Rivals> rivals) {
        requireFitting(asked.model(), settings);
        Problem problem = toSearch(asked, settings);
        return new ValidatedResult(problem, settings, Search.run(problem, settings, monitor, new LibrarySeeds(rivals)));
    }

    /** Also saves the result, and on the way the best so far. A file that cannot be written is refused first. */
    public static ValidatedResult save(
            Problem problem, Settings settings, Monitor monitor, Path file, Consumer<String> notes) {
        requireWritable(file);
        requireFitting(problem.model(), settings);
        ValidatedResult result = OutputStreams.isStream(file)
                ? run(problem, settings, monitor)
                : runSaving(toSearch(problem, settings), settings, monitor, file, notes);
        ScheduleFiles.write(result.file(), file);
        return result;
    }

    /** Refuses what the search would refuse, for callers that must know before they write anything. */
    public static void requireSearchable(Problem problem, Settings settings) {
        requireFitting(problem.model(), settings);
        problem.requireSolvable();
        if (settings.method() == Settings.Method.CLASSIC) {
            ClassicSearch.requireSupported(problem);
        }
    }

    /** Refuses a file that cannot be written, or that would be read back as a table. */
    public static void requireWritable(Path file) {
        if (ScheduleFiles.isTable(file)) {
            throw new InputException("a schedule is saved as JSON, and " + file
                    + " would be read back as a table: end the name in .json, then use 'lockstep export --to csv'");
        }
        OutputFile.requireWritable(file);
    }

    /** A search for a placement sets aside any that the problem has. */
    private static Problem toSearch(Problem asked, Settings settings) {
        return settings.place() ? asked.withCollective(asked.collective().inRankOrder()) : asked;
    }

    private static void requireFitting(Model model, Settings settings) {
        if (model.isTimed() && settings.budget().steps() > 0) {
            throw new InputException(
                    "a timed schedule has no steps, so --steps has no meaning: drop it, and limit the search with --time");
        }
        if (model.unit() == Model.Unit.PICOSECOND && settings.objective() == Settings.Objective.CYCLES) {
            throw new InputException(
                    "--size counts microseconds, so --objective cycles has no meaning: drop one of them");
        }
    }

    private static ValidatedResult runSaving(
            Problem problem, Settings settings, Monitor monitor, Path file, Consumer<String> notes) {
        Consumer<Outcome> save = best -> ScheduleFiles.write(new ValidatedResult(problem, settings, best).file(), file);
        try (Checkpoints checkpoints = new Checkpoints(BETWEEN_CHECKPOINTS, save, notes)) {
            Outcome outcome = Search.run(
                    problem,
                    settings,
                    new ForwardingMonitor(monitor) {
                        @Override
                        public void improved(Outcome best) {
                            checkpoints.offer(best);
                            super.improved(best);
                        }
                    },
                    new LibrarySeeds(Map.of()));
            checkpoints.stop();
            return new ValidatedResult(problem, settings, outcome);
        }
    }
}
