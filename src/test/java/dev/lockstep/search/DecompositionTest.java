package dev.lockstep.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.validate.Validator;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class DecompositionTest {
    private static Decomposition of(Problem problem) {
        return new Decomposition(
                problem,
                new SearchClock(Budgets.generations(10), Monitor.NONE),
                (smaller, from, share) -> Search.run(
                                smaller,
                                Searches.settings(Budgets.generations(0), 1, 1).within(from, 0),
                                Monitor.NONE)
                        .schedule());
    }

    @Property(seed = "1", tries = 25, shrinking = ShrinkingMode.OFF)
    void aRepetitionIsValidAndNoLongerThanOneChunkOverAndOver(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem drawn = Problems.random(random, 6);
        Problem one = drawn.withCollective(drawn.collective().withChunks(1));
        int steps = SearchTest.evolve(one, Searches.settings(Budgets.generations(0), 1, 1))
                .steps();
        int chunks = random.nextInt(2, 8);

        Schedule repeated = of(one.withCollective(one.collective().withChunks(chunks)))
                .repetition(Integer.MAX_VALUE, 0)
                .orElseThrow();

        assertThat(Validator.check(repeated).violations()).isEmpty();
        assertThat(repeated.length()).isLessThanOrEqualTo(chunks * steps);
    }

    @Property(seed = "2", tries = 20, shrinking = ShrinkingMode.OFF)
    void theHalvesOfAnAllreduceMakeAValidWhole(@ForAll long seed) {
        Problem problem = Problems.random(new SplittableRandom(seed), 7, Kind.ALLREDUCE);
        assertThat(Validator.check(of(problem).halves(Integer.MAX_VALUE).orElseThrow())
                        .violations())
                .isEmpty();
    }

    @Property(seed = "3", tries = 200, shrinking = ShrinkingMode.OFF)
    void aConstructionThatIsStoppedAtAnyPointIsStillValid(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Heuristics heuristics = Searches.heuristics(Problems.random(random, 20));
        AtomicInteger looks = new AtomicInteger(random.nextInt(8));
        Searches.assertValid(heuristics.construct(heuristics.space(), random, () -> looks.decrementAndGet() < 0));
    }
}
