package dev.lockstep.experiment.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.experiment.plan.CaseOptions;
import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.plan.ExperimentCase;
import dev.lockstep.experiment.plan.ProblemIdentity;
import dev.lockstep.experiment.run.RunResult.Improvement;
import dev.lockstep.format.GenerationCsv;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.GenerationStatistics;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Outcome;
import dev.lockstep.search.Settings;
import dev.lockstep.search.Settings.Budget;
import dev.lockstep.workflow.Evolution;
import dev.lockstep.workflow.GeneticOptions;
import dev.lockstep.workflow.ValidatedResult;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/**
 * One run, with all that it needs to be made on any machine.
 *
 * @param problem a schedule file without steps
 * @param keep the maximum number of transfers of a schedule that is returned, where a packed one counts for each piece
 * @param log whether the generation log is returned
 */
public record RunSpec(String problem, CaseOptions options, long seed, int keep, boolean log) implements Serializable {
    public static RunSpec of(Experiment experiment, ExperimentCase row, long seed) {
        return new RunSpec(
                row.problem(),
                row.options(),
                seed,
                experiment.keep(),
                experiment.metadata().log());
    }

    /** The same for two runs only if one's result can stand for the other's. */
    public String key() {
        return key(RunEnvironment.version());
    }

    /**
     * The key names a file of the journal, so the text that is digested must never change for an existing run. A new
     * setting is appended only where a run uses it.
     */
    String key(String version) {
        Settings settings = options.settings(seed);
        Budget budget = settings.budget();
        String search = "Settings[method=" + settings.method().name() + ", objective="
                + settings.objective().name()
                + ", budget=Budget[time=" + budget.time() + ", generations=" + budget.generations() + ", steps="
                + budget.steps()
                + "], seed=" + seed + ", threads=1, from=null, repair=false]";
        List<Object> parts = new ArrayList<>(List.of(version, problem, search, keep));
        GeneticOptions genetic = options.genetic();
        if (!genetic.equals(GeneticOptions.NONE)) {
            parts.add(Arrays.asList(genetic.population(), genetic.crossoverRate(), genetic.mutationRate()));
        }
        if (options.anyChunks()) {
            parts.add("any-chunks");
        }
        if (!options.model().costs().equals(Costs.Flits.DEFAULT)) {
            parts.add(options.model().costs());
        }
        if (budget.cpu()) {
            parts.add("cpu-time");
        }
        if (log) {
            parts.add("log");
        }
        return ProblemIdentity.digest(parts.toString().getBytes(UTF_8));
    }

    /** The problem, with what its file cannot say: that the chunks are open, or the machine that times its steps. */
    public Problem resolve() {
        Problem stated = ScheduleCodec.decode(ScheduleCodec.encode(out -> out.write(problem)))
                .schedule()
                .problem();
        return new Problem(
                stated.network(),
                options.anyChunks() ? stated.collective().withAnyChunks() : stated.collective(),
                options.model());
    }

    /** Searches, and validates what was found. */
    public CompletedRun run() {
        Problem stated = resolve();
        Settings settings = options.settings(seed);
        ConvergenceRecorder recorder = new ConvergenceRecorder(stated.model(), log);
        long start = System.nanoTime();
        long cpuStart = cpuNanos();
        ValidatedResult result = Evolution.run(stated, settings, recorder);
        double cpuSeconds = seconds(cpuNanos() - cpuStart);
        double seconds = seconds(System.nanoTime() - start);
        Outcome outcome = result.outcome();
        if (result.shortOfVcs()) {
            throw new InputException("no schedule free of deadlock was found with fewer than "
                    + result.schedule().model().vcs() + " virtual channels: raise vcs");
        }
        boolean kept = result.schedule().stream()
                        .mapToLong(transfer -> transfer.pieces().size())
                        .sum()
                <= keep;
        byte[] packed = kept ? ScheduleCodec.encode(out -> ScheduleFiles.write(result.file(), out)) : new byte[0];
        RunResult run = new RunResult(
                seed,
                result.outcome().time(),
                result.bound().time(),
                outcome.cycles(),
                outcome.generations(),
                seconds,
                cpuSeconds,
                recorder.points,
                kept ? ProblemIdentity.digest(packed) : "",
                outcome.memoryLimited());
        return new CompletedRun(
                run,
                new CompletedRun.BoundSummary(
                        result.bound().kind(), result.bound().time()),
                RunEnvironment.describe(),
                Base64.getEncoder().encodeToString(packed),
                log ? recorder.csv.toString() : null);
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    /** To a tenth of a millisecond, and never 0, which a logarithmic axis could not show. */
    private static double seconds(long nanos) {
        return Math.ceil((nanos + 1) / 1e5) / 1e4;
    }

    private static final class ConvergenceRecorder implements Monitor {
        private final List<Improvement> points = new ArrayList<>();
        private final StringBuilder csv;
        private final boolean logsGenerations;

        ConvergenceRecorder(Model model, boolean logsGenerations) {
            csv = new StringBuilder(GenerationCsv.header(model));
            this.logsGenerations = logsGenerations;
        }

        @Override
        public void generationEnded(GenerationStatistics statistics) {
            if (logsGenerations) {
                csv.append(GenerationCsv.row(statistics));
            }
        }

        @Override
        public void improved(Outcome best) {
            long time = best.time();
            if (points.isEmpty() || time != points.get(points.size() - 1).time()) {
                points.add(new Improvement(seconds(best.foundAfter().toNanos()), time));
            }
        }
    }
}
