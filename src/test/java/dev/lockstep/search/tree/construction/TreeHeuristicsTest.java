package dev.lockstep.search.tree.construction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.bound.Bounds;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.Searches;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.EjectionSearch;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.validate.Validator;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreeHeuristicsTest {
    private static final List<Kind> KINDS = Arrays.stream(Kind.values())
            .filter(kind -> kind.payload() != Payload.PRIVATE)
            .toList();

    private static Problem problem(SplittableRandom random) {
        return Problems.random(random, 9, KINDS.get(random.nextInt(KINDS.size())));
    }

    private static int constructedSteps(String line) {
        return Searches.assertValid(Searches.construct(
                        new TreeHeuristics(Instance.Setting.of(Problems.of(line))), new SplittableRandom(1)))
                .length();
    }

    @Property(seed = "1", tries = 200, shrinking = ShrinkingMode.OFF)
    void everyConstructionThatSuitsAProblemIsValid(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Heuristics heuristics = new TreeHeuristics(Instance.Setting.of(problem(random)));

        List<PartialSchedule> built = heuristics.randomisedConstructions().stream()
                .flatMap(
                        construction -> construction
                                .build(heuristics.space(), Construction.UNBEATEN, random, Effort.of(Effort.MILLISECOND))
                                .stream())
                .toList();

        assertThat(built).isNotEmpty().allSatisfy(Searches::assertValid);
    }

    /** In each, every terminal must fill every channel or port in every step. Under TDM the first slot ejects nothing. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spidergon:64 allgather               | 21
            random:64,3 reduce-scatter           | 21
            torus:7x7 allgather --ports 3        | 16
            mesh:7x7 allgather --ports 1         | 48
            fattree:64,4 allgather               | 63
            mesh:8x8 allgather --switching tdm   | 64
            """)
    void constructsAnAllgatherThatWastesNoCapacity(String line, int steps) {
        assertThat(constructedSteps(line)).isEqualTo(steps);
    }

    @Test
    void anAllreduceOnAMeshIsShorterThanItsTwoHalvesInSequence() {
        assertThat(constructedSteps("mesh:8x8 allreduce")).isLessThan(2 * constructedSteps("mesh:8x8 allgather") - 8);
    }

    @Property(seed = "4", tries = 300, shrinking = ShrinkingMode.OFF)
    void aPrunedScheduleNeedsEveryOneOfItsTransfers(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Heuristics heuristics = new TreeHeuristics(Instance.Setting.of(
                random.nextBoolean() ? problem(random) : Problems.random(random, 6, Kind.ALLREDUCE)));
        PartialSchedule built = Searches.construct(heuristics, random);
        PartialSchedule changed = EjectionSearch.improve(
                heuristics.mutateDemands(built, random).orElse(built), built.steps(), random, Effort.of(300_000));

        Schedule pruned = Searches.assertValid(heuristics.prune(changed.isComplete() ? changed : built));

        for (Transfer dropped : pruned.steps().stream().flatMap(List::stream).toList()) {
            List<List<Transfer>> others = pruned.steps().stream()
                    .map(step ->
                            step.stream().filter(Predicate.not(dropped::equals)).toList())
                    .toList();
            assertThat(Validator.check(new Schedule(pruned.problem(), others)).valid())
                    .as("%s without %s", pruned.problem(), dropped)
                    .isFalse();
        }
    }

    /** Each is the lower bound: the ports or the hub are busy from the first step to the last. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ring:14 allreduce --switching store-and-forward                                   | 13
            mesh:4x4 allreduce --ports 2                                                      | 15
            mesh:4x3 allreduce --switching tdm                                                | 23
            ring:5 allreduce --switching tdm --duplex half --chunks 2                         | 17
            ring:7 allreduce --switching tdm --ports 2 --chunks 3                             | 19
            star:8 allreduce --switching store-and-forward --ports 1 --chunks 2               | 118
            star:12 allreduce --switching store-and-forward --ports 1 --duplex half           | 143
            star:12 allreduce --switching store-and-forward --ports 2 --duplex half --chunks 2 | 138
            """)
    void constructsAnAllreduceThatLosesNoStepBetweenItsHalves(String line, int steps) {
        assertThat(constructedSteps(line)).isEqualTo(steps);
        assertThat(Bounds.best(Bounds.counting(Problems.of(line))).steps()).isEqualTo(steps);
    }
}
