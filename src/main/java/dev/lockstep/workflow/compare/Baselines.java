package dev.lockstep.workflow.compare;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.Problem;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.workflow.compare.Textbook.Baseline;
import dev.lockstep.workflow.compare.rival.Rival;
import dev.lockstep.workflow.compare.rival.Rivals;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** The known algorithms for a timed problem: the libraries' in bytes, and the textbook's step schedules in cycles. */
public final class Baselines {

    private static final long MIN_TUNING = 5_000 * Effort.MILLISECOND;
    private static final long MAX_TUNING = 40_000 * Effort.MILLISECOND;
    private static final long TUNING_PER_PAIR = Effort.MILLISECOND / 2;

    private Baselines() {}

    /**
     * Each algorithm at its best: in bytes with its best chunking, and in cycles with barriers or without. The result is
     * the same on every machine.
     */
    public static Rivals timed(Problem problem, int threads) {
        if (problem.model().unit() == Unit.PICOSECOND) {
            long ranks = problem.collective().members().size();
            return Rivals.of(
                    problem, Effort.of(Math.min(MAX_TUNING, Math.max(MIN_TUNING, TUNING_PER_PAIR * ranks * ranks))));
        }
        SimulationOptions machine = SimulationOptions.of(problem.model()).withThreads(threads);
        Map<String, Rival> best = new LinkedHashMap<>();
        for (Sync sync : List.of(Sync.BARRIER, Sync.NONE)) {
            for (Baseline baseline : Textbook.safeBaselines(inSteps(problem, sync))) {
                best.merge(
                        baseline.name(),
                        new Rival(baseline.name(), baseline.schedule(), baseline.cycles(machine)),
                        BinaryOperator.minBy(Comparator.comparingLong(Rival::time)));
            }
        }
        return new Rivals(List.copyOf(best.values()), List.of(), List.of());
    }

    private static Problem inSteps(Problem problem, Sync sync) {
        return problem.withModel(problem.model().withSync(sync, problem.model().vcs()));
    }
}
