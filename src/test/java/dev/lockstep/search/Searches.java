package dev.lockstep.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Settings.Budget;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.path.PathHeuristics;
import dev.lockstep.search.tree.construction.TreeHeuristics;
import dev.lockstep.validate.Validator;
import java.util.List;
import java.util.SplittableRandom;

/** What the tests of the search share. */
public final class Searches {
    private static final List<String> SYMMETRIC_NETWORKS = List.of(
            "ring:6",
            "torus:3x3",
            "torus:4x4",
            "mesh:4x4",
            "hypercube:3",
            "petersen",
            "heawood",
            "kautz:2,2",
            "oneway-ring:6",
            "complete:4",
            "spidergon:8");
    private static final int GRIDS = 5;

    private Searches() {}

    public static Heuristics heuristics(Problem problem) {
        return problem.collective().isPrivate()
                ? new PathHeuristics(Instance.Setting.of(problem), 1)
                : new TreeHeuristics(Instance.Setting.of(problem));
    }

    public static PartialSchedule construct(Heuristics heuristics, SplittableRandom random) {
        return heuristics.construct(heuristics.space(), random, () -> false);
    }

    /** The schedule of a complete one, which must be valid and use all its steps. */
    public static Schedule assertValid(PartialSchedule complete) {
        Schedule schedule = complete.toSchedule();
        assertThat(Validator.check(schedule).violations())
                .as("%s", schedule.problem())
                .isEmpty();
        assertThat(schedule.length()).isEqualTo(complete.steps());
        assertThat(schedule.steps()).hasSize(complete.steps());
        return schedule;
    }

    /** One of some collectives on a small symmetric network, under any model with barriers. */
    public static Problem symmetric(SplittableRandom random, List<String> collectives) {
        String network = pick(random, SYMMETRIC_NETWORKS);
        boolean grid = SYMMETRIC_NETWORKS.indexOf(network) < GRIDS;
        return Problems.of(String.join(
                " ",
                network,
                pick(random, collectives),
                "--switching " + pick(random, List.of("wormhole", "wormhole", "tdm", "store-and-forward")),
                "--ports " + pick(random, List.of("all", "all", "1", "2")),
                "--duplex " + pick(random, List.of("full", "full", "half")),
                "--routing " + pick(random, List.of("any", "minimal", grid ? "dimension-order" : "any"))));
    }

    private static String pick(SplittableRandom random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** The full algorithm, from scratch, for the least steps. */
    public static Settings settings(Budget budget, long seed, int threads) {
        return new Settings(
                Method.MEMETIC, Objective.STEPS, budget, GeneticSettings.DEFAULT, seed, threads, null, false);
    }
}
