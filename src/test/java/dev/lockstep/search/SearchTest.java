package dev.lockstep.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import dev.lockstep.validate.Validator;
import dev.lockstep.workflow.ProblemRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    static Outcome evolve(Problem problem, Settings settings) {
        Outcome outcome = Search.run(problem, settings, Monitor.NONE);
        assertThat(Validator.check(outcome.schedule()).violations())
                .as("%s", problem)
                .isEmpty();
        assertThat(outcome.bound().steps()).isLessThanOrEqualTo(outcome.steps());
        return outcome;
    }

    static Outcome evolve(String line, int generations) {
        return evolve(Problems.of(line), Searches.settings(Budgets.generations(generations), 1, 2));
    }

    private static Settings settings(Method method, Objective objective, int generations) {
        return new Settings(
                method, objective, Budgets.generations(generations), GeneticSettings.DEFAULT, 1, 2, null, false);
    }

    @Property(seed = "1", tries = 200, shrinking = ShrinkingMode.OFF)
    void everyEvolvedScheduleValidatesAndRunsWithoutAStall(@ForAll long seed) {
        Problem problem = Problems.random(new SplittableRandom(seed), 9);
        Outcome outcome = evolve(problem, Searches.settings(Budgets.generations(2), seed, 1));
        Simulation run = Simulator.run(outcome.schedule(), SimulationOptions.DEFAULT);
        assertThat(outcome.schedule().problem()).isEqualTo(problem);
        assertThat(run.stallCycles()).isZero();
        assertThat(run.cycles()).isEqualTo(outcome.cycles());
    }

    @Property(seed = "2", tries = 100, shrinking = ShrinkingMode.OFF)
    void withoutBarriersEveryEvolvedScheduleIsFreeOfDeadlock(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem drawn = Problems.random(random, 9);
        while (drawn.model().switching() == Switching.TDM) {
            drawn = Problems.random(random, 9);
        }
        Problem problem = drawn.withModel(drawn.model().withSync(Sync.NONE, random.nextInt(1, 3)));
        Schedule schedule = evolve(problem, Searches.settings(Budgets.generations(2), seed, 1))
                .schedule();
        assertThat(schedule.model().sync()).isEqualTo(Sync.NONE);
        assertThat(Simulator.run(schedule, SimulationOptions.DEFAULT).deadlock())
                .isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh:4x4 alltoall                              | 16
            torus:5x5 alltoall                             | 15
            torus:8x8 alltoall                             | 64
            hypercube:5 alltoall                           | 16
            hypercube:4 alltoall --ports 1                 | 15
            kautz:3,3 alltoall --routing minimal           | 34
            kautz:3,3 scatter                              | 12
            mesh:4x4 scatter --root 1                      | 5
            mesh:3x3 alltoall --switching tdm              | 10
            ring:8 alltoall --switching store-and-forward  | 8
            torus:4x4 alltoall --sync none                 | 8
            torus:5x5 allgather                            | 6
            """)
    void reachesAndProvesKnownOptima(String line, int steps) {
        Outcome outcome = evolve(line, 200);
        assertThat(outcome.steps()).isEqualTo(steps);
        assertThat(outcome.optimal()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"levi alltoall", "torus:4x4 alltoall --switching tdm", "mesh:5x5 broadcast --ports 2"})
    void threadsDoNotChangeTheScheduleOfASeed(String line) {
        List<Schedule> schedules = new ArrayList<>();
        for (int threads : new int[] {1, 2, 5}) {
            schedules.add(evolve(Problems.of(line), Searches.settings(Budgets.generations(5), 7, threads))
                    .schedule());
        }
        assertThat(schedules).containsOnly(schedules.get(0));
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void noMethodEndsWorseThanTheGreedyConstruction(Method method) {
        Problem problem = Problems.of("heawood alltoall");
        int greedy =
                evolve(problem, settings(Method.GREEDY, Objective.STEPS, 1)).steps();
        assertThat(evolve(problem, settings(method, Objective.STEPS, 2)).steps())
                .isLessThanOrEqualTo(greedy);
    }

    @Test
    void theCyclesObjectiveSavesCyclesAtTheSameLength() {
        Problem problem = Problems.of("mesh:4x4 alltoall");
        Outcome steps = evolve(problem, settings(Method.MEMETIC, Objective.STEPS, 10));
        Outcome cycles = evolve(problem, settings(Method.MEMETIC, Objective.CYCLES, 10));
        assertThat(cycles.steps()).isEqualTo(steps.steps());
        assertThat(cycles.cycles()).isLessThan(steps.cycles());
    }

    @Test
    void aOneWayRingWithoutBarriersGetsTheSecondVirtualChannelThatItNeeds() {
        assertThat(evolve("oneway-ring:5 alltoall --sync none --vcs 1", 2)
                        .schedule()
                        .model()
                        .vcs())
                .isEqualTo(2);
    }

    @Test
    void takesNoDetourWhereShortestPathsAreAsGood() {
        Schedule schedule = evolve("heawood alltoall", 50).schedule();
        for (Transfer transfer : schedule.steps().stream().flatMap(List::stream).toList()) {
            assertThat(transfer.hops())
                    .isEqualTo(schedule.network().distances().between(transfer.sender(), transfer.receiver()));
        }
    }

    @Test
    void aCancelledSearchReturnsItsFirstSchedule() {
        List<Outcome> seen = new ArrayList<>();
        Monitor impatient = new Monitor() {
            @Override
            public void improved(Outcome best) {
                seen.add(best);
            }

            @Override
            public boolean cancelled() {
                return !seen.isEmpty();
            }
        };
        Outcome outcome = Search.run(
                Problems.of("levi alltoall"), Searches.settings(Budgets.generations(Long.MAX_VALUE), 1, 2), impatient);
        assertThat(outcome.generations()).isZero();
        assertThat(outcome.schedule()).isEqualTo(seen.get(0).schedule());
    }

    @Test
    void aSearchThatDoesNotFitInTheHeapSaysSoAndKeepsItsFirstSchedule() {
        Problem problem = Problems.of("heawood alltoall");
        Settings settings = settings(Method.MEMETIC, Objective.STEPS, 20);

        Outcome cramped = Search.run(problem, settings, Monitor.NONE, Seeds.NONE, 10_000);
        Outcome roomy = Search.run(problem, settings, Monitor.NONE, Seeds.NONE, 10_000_000);

        assertThat(cramped.memoryLimited()).isTrue();
        assertThat(cramped.generations()).isZero();
        assertThat(Validator.check(cramped.schedule()).violations()).isEmpty();
        assertThat(roomy.memoryLimited()).isFalse();
        assertThat(roomy.steps()).isLessThan(cramped.steps());
    }

    @Test
    void aFirstScheduleThatIsOptimalNeedsNoMemoryForASearch() {
        Outcome outcome = Search.run(
                Problems.of("ring:4 scatter"),
                settings(Method.MEMETIC, Objective.STEPS, 20),
                Monitor.NONE,
                Seeds.NONE,
                1);

        assertThat(outcome.optimal()).isTrue();
        assertThat(outcome.memoryLimited()).isFalse();
    }

    @Test
    void aSumOfCollectivesAboveItsBoundIsNotGivenToTheProver() {
        Problem problem = ProblemRequest.of("hypercube:3", "allgather+alltoall")
                .withModel(ModelOptions.NONE.with("ports", "3").with("routing", "minimal"))
                .resolve(note -> {});
        SearchClock clock = new SearchClock(Budgets.generations(1), Monitor.NONE);
        Outcome found = Search.run(problem, Searches.settings(Budgets.generations(0), 1, 1), Monitor.NONE);
        Bound weak = new Bound("ports", 1, "weak");
        BestSoFar<TimedIncumbent> best = new BestSoFar<>(
                TimedIncumbent.of(found.schedule(), found.time(), 0), TimedIncumbent.ORDER, weak, clock, Monitor.NONE);
        try (RunState state = new RunState(problem, best, clock, Monitor.NONE, 1, schedule -> {})) {
            state.countWork(Long.MAX_VALUE / 4);
        }
        assertThat(best.bound()).isEqualTo(weak);
    }

    /** A symmetry that swaps the ends of a factor's link would put both its directions in one step. */
    @ParameterizedTest
    @CsvSource({"hypercube:3, 8", "hypercube:4, 16", "torus:2x4, 8"})
    void aProductKeepsToHalfDuplex(String network, int steps) {
        assertThat(evolve(network + " alltoall --duplex half", 3).steps()).isEqualTo(steps);
    }

    /** Four pieces go the short way in each step, and one the long way. */
    @Test
    void aRingIsUsedBothWaysRound() {
        assertThat(evolve("ring:14 shift:3 --chunks 3", 2).steps()).isEqualTo(9);
    }

    @Test
    void theFirstScheduleOfALargeProductIsOptimal() {
        List<Integer> seen = new ArrayList<>();
        Search.run(Problems.of("hypercube:9 alltoall"), Searches.settings(Budgets.generations(1), 1, 2), new Monitor() {
            @Override
            public void improved(Outcome best) {
                seen.add(best.steps());
            }
        });
        assertThat(seen).containsOnly(256);
    }
}
