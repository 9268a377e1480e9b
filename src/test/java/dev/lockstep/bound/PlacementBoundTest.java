package dev.lockstep.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Families;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementBoundTest {
    @Test
    void noBoundExceedsTheOptimumOfAnyPlacementAndMostMeetTheBest() {
        int tight = 0;
        int draws = 40;
        for (int seed = 0; seed < draws; seed++) {
            Problem problem = Problems.random(new SplittableRandom(seed), 4);
            Bound bound = Bounds.anyPlacement(problem, () -> false);
            int best = permutations(problem.network().terminals()).stream()
                    .map(placement -> problem.collective().placed(placement).withPlacement(List.of()))
                    .distinct()
                    .flatMapToInt(placed -> BruteForce.optimum(problem.withCollective(placed), 30_000).stream())
                    .min()
                    .orElse(Integer.MAX_VALUE);
            assertThat(bound.steps()).as("%s: %s", problem, bound.reason()).isLessThanOrEqualTo(best);
            tight += bound.steps() == best ? 1 : 0;
        }
        assertThat(tight).isGreaterThan(draws / 2);
    }

    @Test
    void noPlacementSendsLessBetweenGroupsThanTheRankGraphSays() {
        List<List<Integer>> placements = permutations(7);
        for (int seed = 0; seed < 20; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            CollectiveBuilder builder = new CollectiveBuilder(Families.parse("ring:7"), "pairs");
            for (int left = random.nextInt(4, 30); left > 0; left--) {
                builder.pair("" + random.nextInt(7), "" + random.nextInt(7), random.nextInt(1, 4));
            }
            Collective pairs = builder.build();
            int size = random.nextInt(2, 7);
            long least = placements.stream()
                    .mapToLong(at -> pairs.pairs().stream()
                            .filter(pair -> at.get(pair.sender()) < size != at.get(pair.receiver()) < size)
                            .mapToLong(Collective.Pair::count)
                            .sum())
                    .min()
                    .orElseThrow();
            for (long work : List.of(0L, 500L, 2_000L, Effort.MILLISECOND)) {
                assertThat(new RankGraph(pairs, 7).leastCrossing(List.of(size, 7 - size), Effort.of(work)))
                        .isLessThanOrEqualTo(least);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            leafspine:2,8,8 halo:4x4x4                         | cut      | 12
            torus:8x8 halo:4x4x4                               | ports    | 2
            mesh:8x8 halo:8x8                                  | ports    | 2
            ring:16 alltoall@block:8                           | distance | 8
            torus:4x4 broadcast@block:8 --ports 1              | growth   | 3
            mesh:5x5 broadcast --switching store-and-forward   | latency  | 4
            leafspine:1,2,8 alltoall@0-14                      | cut      | 25
            """)
    void eachArgumentBindsSomewhere(String problem, String kind, int steps) {
        Bound bound = Bounds.anyPlacement(Problems.of(problem), () -> false);
        assertThat(bound)
                .as(bound.reason())
                .extracting(Bound::kind, Bound::steps)
                .containsExactly(kind, steps);
    }

    @ParameterizedTest
    @CsvSource({
        "switch:8 halo:2x4, false",
        "complete:5 scatter, false",
        "mesh:3x3 allreduce, false",
        "ring:4 halo:4, true"
    })
    void placementMattersUnlessRanksOrTerminalsAreAllAlike(String problem, boolean matters) {
        assertThat(Bounds.dependsOnPlacement(Problems.of(problem))).isEqualTo(matters);
    }

    private static List<List<Integer>> permutations(int size) {
        List<List<Integer>> all = new ArrayList<>();
        for (List<Integer> shorter : size == 1 ? List.of(List.<Integer>of()) : permutations(size - 1)) {
            for (int place = 0; place < size; place++) {
                List<Integer> longer = new ArrayList<>(shorter);
                longer.add(place, size - 1);
                all.add(longer);
            }
        }
        return all;
    }

    @ParameterizedTest
    @CsvSource({
        "mesh:5x5 broadcast --switching store-and-forward",
        "'leafspine:2,8,8 halo:4x4x4'",
        "torus:4x4 allgather@block:4+reduce"
    })
    void aStopSignalWeakensTheBoundAndNeverRaisesIt(String typed) {
        Problem problem = Problems.of(typed);
        AtomicInteger polls = new AtomicInteger();
        long whole =
                Bounds.anyPlacement(problem, () -> polls.incrementAndGet() < 0).time();
        assertThat(polls).hasPositiveValue();
        for (int allowed : List.of(0, polls.get() / 10, polls.get() / 3)) {
            AtomicInteger left = new AtomicInteger(allowed);
            assertThat(Bounds.anyPlacement(problem, () -> left.getAndDecrement() <= 0)
                            .time())
                    .isBetween(1L, whole);
        }
    }
}
