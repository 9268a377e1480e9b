package dev.lockstep.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.network.FaultInjector;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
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
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search for shared chunks and sums as a whole. */
class TreeSearchTest {
    private static final List<Kind> KINDS = Arrays.stream(Kind.values())
            .filter(kind -> kind.payload() != Kind.Payload.PRIVATE)
            .toList();

    private static Problem problem(String line) {
        String[] words = line.split(" +", 2);
        return Problems.of(NetworkLoader.load(words[0], note -> {}), words[1]);
    }

    private static Schedule evolve(Problem problem, Settings settings) {
        Schedule schedule = Search.run(problem, settings, Monitor.NONE).schedule();
        assertThat(Validator.check(schedule).violations()).as("%s", problem).isEmpty();
        return schedule;
    }

    private static Schedule evolve(Problem problem, int generations) {
        return evolve(problem, Searches.settings(Budgets.generations(generations), 1, 1));
    }

    @Property(seed = "1", tries = 100, shrinking = ShrinkingMode.OFF)
    void everyEvolvedScheduleValidatesAndNeitherStallsUnderBarriersNorDeadlocksWithout(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem problem = Problems.random(random, 9, KINDS.get(random.nextInt(KINDS.size())));
        boolean barriers = problem.model().switching() == Switching.TDM || random.nextInt(3) > 0;
        Problem synced = barriers ? problem : problem.withModel(problem.model().withSync(Sync.NONE, 1));

        Simulation run = Simulator.run(evolve(synced, 2), SimulationOptions.DEFAULT);

        assertThat(run.deadlock()).isNull();
        assertThat(barriers ? run.stallCycles() : 0).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            torus:5x5 broadcast                                                          | 2
            mesh:4x4 broadcast --root 5                                                  | 2
            torus:16x16 broadcast --routing dimension-order                              | 4
            torus:5x5 reduce                                                             | 2
            hypercube:6 broadcast --ports 1 --switching store-and-forward                | 6
            torus:7x7 allgather --duplex half                                            | 24
            ring:5 allreduce                                                             | 4
            topologies/dgx1.edges allgather --switching store-and-forward                | 2
            topologies/dgx1.edges allgather --switching store-and-forward --chunks 2     | 3
            topologies/dgx1.edges allgather --switching store-and-forward --chunks 6     | 7
            topologies/dgx1.edges allreduce --senders 0,1 --receivers 0,1                | 1
            topologies/cluster-3x8.edges allreduce                                       | 46
            """)
    void reachesKnownOptima(String line, int steps) {
        assertThat(evolve(problem(line), 100).length()).isEqualTo(steps);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            torus:6x6 broadcast            | 0-1
            torus:6x6 allgather --ports 2  | 7-8
            mesh:6x6 allgather             | 14-15
            torus:6x6 reduce-scatter       | 0-1
            mesh:4x4 allreduce             | 5-6
            """)
    void aRepairChangesFewTransfersBeyondThoseThatTheFailureBroke(String line, String link) {
        Problem whole = problem(line);
        Schedule earlier = evolve(whole, 1);
        Network damaged = FaultInjector.apply(whole.network(), List.of(link), List.of());
        Settings repair = new Settings(
                Method.MEMETIC, Objective.STEPS, Budgets.generations(5), GeneticSettings.DEFAULT, 1, 1, earlier, true);

        Schedule repaired = evolve(new Problem(damaged, whole.collective(), whole.model()), repair);

        long broken = earlier.steps().stream()
                .flatMap(List::stream)
                .filter(transfer -> isBroken(transfer, damaged))
                .count();
        long changed = IntStream.range(0, earlier.length())
                .mapToLong(step -> earlier.steps().get(step).stream()
                        .filter(transfer -> !repaired.steps().get(step).contains(transfer))
                        .count())
                .sum();
        assertThat(changed).isBetween(broken, broken + earlier.transfers() / 8);
        assertThat(broken).isPositive();
    }

    private static boolean isBroken(Transfer transfer, Network network) {
        return IntStream.range(0, transfer.hops())
                .anyMatch(hop -> network.channel(transfer.node(hop), transfer.node(hop + 1)) < 0);
    }
}
