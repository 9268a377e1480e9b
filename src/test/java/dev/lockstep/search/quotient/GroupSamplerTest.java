package dev.lockstep.search.quotient;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problems;
import dev.lockstep.search.Searches;
import dev.lockstep.search.kernel.EjectionSearch;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Quotient;
import dev.lockstep.search.kernel.SearchSpace;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class GroupSamplerTest {
    private static void assertUnfoldsToAValidSchedule(long seed, List<String> collectives) {
        SplittableRandom random = new SplittableRandom(seed);
        SearchSpace plain =
                Searches.heuristics(Searches.symmetric(random, collectives)).space();
        Quotient quotient = new GroupSampler(plain.instance())
                .draw(1, index -> true, random, Effort.of(20 * Effort.MILLISECOND))
                .orElse(null);
        Assume.that(quotient != null);
        SearchSpace folded = plain.foldedBy(quotient)
                .withRule(plain.rule()
                        .withSlack(
                                Math.min(random.nextInt(3), plain.widestRule().slack())));
        int ample = 12 + 3 * folded.demands().count();

        PartialSchedule solved = EjectionSearch.improve(
                PartialSchedule.empty(folded, ample), ample, random, Effort.of(20 * Effort.MILLISECOND));

        Assume.that(solved.isComplete());
        assertThat(folded.demands().count() * quotient.group().order())
                .isEqualTo(plain.demands().count());
        assertThat(quotient.group().order()).isGreaterThan(1);
        Searches.assertValid(solved);
    }

    @Property(seed = "1", tries = 400, maxDiscardRatio = 2, shrinking = ShrinkingMode.OFF)
    void aCompleteQuotientOfPathsUnfoldsToAValidScheduleUnderAnyGroup(@ForAll long seed) {
        assertUnfoldsToAValidSchedule(
                seed,
                List.of(
                        "alltoall",
                        "alltoall --chunks 2",
                        "scatter",
                        "gather --root 1",
                        "shift:2",
                        "alltoall --senders 0,2"));
    }

    @Property(seed = "2", tries = 400, maxDiscardRatio = 2, shrinking = ShrinkingMode.OFF)
    void aCompleteQuotientOfTreesUnfoldsToAValidScheduleUnderAnyGroup(@ForAll long seed) {
        assertUnfoldsToAValidSchedule(
                seed,
                List.of(
                        "allgather",
                        "allgather --chunks 2",
                        "reduce-scatter",
                        "allreduce",
                        "allreduce --senders 0,2",
                        "allgather --receivers 0,2"));
    }

    @Test
    void aBroadcastHasNoGroupSinceEverySymmetryFixesItsOneTree() {
        assertThat(new GroupSampler(Searches.heuristics(Problems.of("torus:4x4 broadcast"))
                                .space()
                                .instance())
                        .findsGroups())
                .isFalse();
    }
}
