package dev.lockstep.search.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.search.Searches;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchStateTest {
    /** A state that is a step short of its construction, so that it has to evict. */
    private static SearchState cutShort(Problem problem, SplittableRandom random) {
        Heuristics heuristics = Searches.heuristics(problem);
        PartialSchedule built = Searches.construct(heuristics, random);
        built = built.in(built.space().withRule(heuristics.mutateRule(built, random)));
        return new SearchState(built.steps() > 1 ? StepEditor.cut(built, built.steps() - 1, random) : built);
    }

    /** Where the incremental state differs from a recount of its routes. */
    private static Set<String> discrepancies(SearchState state) {
        SearchSpace space = state.space();
        Set<String> wrong = new TreeSet<>();
        Map<List<Integer>, List<Integer>> expected = new HashMap<>();
        state.routes().forEach(route -> {
            for (int i = 0; i < route.size(); i++) {
                int resource = space.quotient().resource(route.element(i));
                int cost = state.reservations().baseCost(resource) + state.price(route.demand(), route.size());
                if (expected.put(List.of(resource, route.time(i)), List.of(route.demand(), cost)) != null) {
                    wrong.add("two holders");
                }
            }
        });
        for (int resource = 0; resource < space.quotient().resources(); resource++) {
            for (int step = 0; step < state.steps(); step++) {
                List<Integer> free =
                        List.of(Reservations.NOBODY, state.reservations().baseCost(resource));
                List<Integer> actual = List.of(
                        state.reservations().holder(resource, step),
                        state.reservations().costs(resource)[step]);
                if (!actual.equals(expected.getOrDefault(List.of(resource, step), free))) {
                    wrong.add("cells");
                }
            }
        }
        SearchState afresh =
                new SearchState(PartialSchedule.unchecked(space, state.routes(), Penalties.NONE, state.steps()));
        for (int demand = 0; demand < space.demands().count(); demand++) {
            if (state.unplaced().contains(demand)
                    != (space.demands().isRequired(demand) && !state.routes().has(demand))) {
                wrong.add("pool");
            }
            if (afresh.routes().has(demand) != state.routes().has(demand)) {
                wrong.add("order");
            }
        }
        return wrong;
    }

    @Property(seed = "1", tries = 400, shrinking = ShrinkingMode.OFF)
    void theIncrementalStateEqualsARecountAfterEveryMove(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem problem = Problems.random(random, 9);
        SearchState state = cutShort(problem, random);
        EjectionSearch search = new EjectionSearch(state, random);
        for (int move = 0; move < 30 && state.unplaced().size() > 0; move++) {
            search.move(Effort.of(1));
            assertThat(discrepancies(state)).as("%s", problem).isEmpty();
        }
        assertThat(discrepancies(state)).as("%s", problem).isEmpty();
    }

    @Test
    void theRecountNoticesALostCellAndAnUncountedDemand() {
        SearchState state = cutShort(Problems.of("mesh:3x3 allgather"), new SplittableRandom(1));
        Route route = new Route();
        state.routes().read(1, route);

        state.reservations()
                .release(
                        state.space().quotient().resource(route.element(0)),
                        route.start(),
                        1,
                        0,
                        state.price(1, route.size()));
        assertThat(discrepancies(state)).containsExactly("cells");
        state.routes().remove(1);
        assertThat(discrepancies(state)).containsExactly("pool");
    }

    @Test
    void theRecountNoticesAChildThatStartsBeforeItsParentIsReady() {
        SearchState state = new SearchState(Searches.construct(
                Searches.heuristics(Problems.of("mesh:3 broadcast --switching store-and-forward")),
                new SplittableRandom(1)));
        Route last = new Route();
        state.routes().read(2, last);

        last.shift(0, -1);
        state.routes().write(last);

        assertThat(discrepancies(state)).contains("order");
    }

    /** A step below the optimum, so that the search cannot end. */
    @ParameterizedTest
    @CsvSource({"mesh:4x4 alltoall, 15", "mesh:3x3 allgather, 3", "mesh:3x3 reduce-scatter, 3", "ring:5 allreduce, 3"})
    void evictionsRaiseTollsForPathsAndTreesAlike(String line, int steps) {
        SearchSpace space = Searches.heuristics(Problems.of(line)).space();

        PartialSchedule stuck = EjectionSearch.improve(
                PartialSchedule.empty(space, steps), steps, new SplittableRandom(1), Effort.of(Effort.MILLISECOND * 5));

        assertThat(stuck.isComplete()).isFalse();
        assertThat(IntStream.range(0, space.quotient().resources())
                        .map(stuck.penalties()::toll)
                        .max()
                        .orElseThrow())
                .isPositive();
    }
}
