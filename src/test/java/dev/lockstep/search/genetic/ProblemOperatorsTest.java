package dev.lockstep.search.genetic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Searches;
import dev.lockstep.search.kernel.DetourRemover;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.search.kernel.PartialSchedule;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One contract for the operators on paths and on trees. */
class ProblemOperatorsTest {
    @Property(seed = "1", tries = 700, shrinking = ShrinkingMode.OFF)
    void everyCompleteScheduleIsValidAfterAnySequenceOfOperators(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Heuristics heuristics = Searches.heuristics(Problems.random(random, 9));
        ProblemOperators operators = new ProblemOperators(heuristics, 1, true);
        PartialSchedule best = Searches.construct(heuristics, random);
        PartialSchedule schedule = best;
        Searches.assertValid(best);
        for (int i = 0; i < 12 && best.steps() > 0; i++) {
            int target = Math.max(1, best.steps() - random.nextInt(2));
            Effort effort = Effort.of(200_000);
            schedule = switch (random.nextInt(8)) {
                case 0 -> operators.immigrant(target, random, effort);
                case 1 -> operators.mutate(schedule, random, () -> false);
                case 2 -> operators.cross(schedule, best, random);
                case 3 -> operators.cross(best, schedule, random);
                case 4 -> operators.mutateForCycles(best, random);
                case 5 -> heuristics.prune(DetourRemover.straighten(best, random, effort));
                case 6 -> heuristics.constructRestricted(best, random, () -> false);
                default -> schedule;
            };
            if (schedule.isComplete()) {
                Searches.assertValid(schedule);
            }
            schedule = operators.improve(schedule, target, random, Effort.of(200_000));
            assertThat(schedule.steps()).isLessThanOrEqualTo(target);
            if (schedule.isComplete()) {
                Searches.assertValid(schedule);
                best = schedule;
            }
        }
    }

    @Property(seed = "3", tries = 80, shrinking = ShrinkingMode.OFF)
    void operatorsDependOnTheirSeedAloneAndLeaveTheirArgumentsAsTheyAre(@ForAll long seed) {
        Heuristics heuristics = Searches.heuristics(Problems.random(new SplittableRandom(seed), 9));
        ProblemOperators operators = new ProblemOperators(heuristics, 1, true);
        PartialSchedule built = Searches.construct(heuristics, new SplittableRandom(seed));
        Schedule before = built.toSchedule();
        Assume.that(built.steps() > 1);
        LongSupplier run = () -> {
            SplittableRandom random = new SplittableRandom(seed);
            PartialSchedule shorter = operators.improve(built, built.steps() - 1, random, Effort.of(500_000));
            return operators
                    .mutate(operators.cross(shorter, built, random), random, () -> false)
                    .routes()
                    .fingerprint();
        };

        assertThat(run.getAsLong()).isEqualTo(run.getAsLong());
        assertThat(built.toSchedule()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mesh:4x4 alltoall", "mesh:4x4 allgather", "mesh:4x4 reduce-scatter"})
    void crossoverPassesOnRoutesThatAChildLacks(String line) {
        Heuristics heuristics = Searches.heuristics(Problems.of(line));
        SplittableRandom random = new SplittableRandom(1);
        PartialSchedule mate = Searches.construct(heuristics, random);
        PartialSchedule empty = PartialSchedule.empty(mate.space(), mate.steps());

        PartialSchedule child = new ProblemOperators(heuristics, 1, false).cross(empty, mate, random);

        assertThat(child.unplaced()).isBetween(1, empty.unplaced() - 1);
        assertThat(child.routes().fingerprint())
                .isEqualTo(mate.routes()
                        .edited(route -> child.routes().has(route.demand()))
                        .fingerprint());
    }
}
