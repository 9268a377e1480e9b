package dev.lockstep.workflow.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.input.InputException;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FailureClassTest {
    private static List<Integer> sizes(String problem) {
        return FailureClass.of(Problems.of(problem)).stream()
                .map(alike -> alike.members().size())
                .toList();
    }

    @Test
    void aSquareTorusHasOneKindOfLinkAndOneOfNode() {
        assertThat(sizes("torus:5x5 alltoall")).containsExactly(50, 25);
        assertThat(sizes("torus:5x3 alltoall")).containsExactly(15, 15, 15);
    }

    @Test
    void aRootLeavesARingOnlyItsMirror() {
        assertThat(sizes("ring:5 broadcast")).containsExactly(2, 2, 1, 1, 2, 2);
    }

    @Test
    void aShiftKeepsOnlyTheSymmetriesThatRotateTheRanks() {
        assertThat(sizes("ring:6 shift:3")).containsExactly(6, 6);
        assertThat(sizes("mesh:4 shift:2")).containsOnly(1);
    }

    @Property(tries = 200, seed = "7")
    void failuresOfAClassLeaveTheSameDistancesToCover(@ForAll long seed) {
        Problem problem = Problems.random(new SplittableRandom(seed), 8);
        Assume.that(problem.model().routing() != Routing.DIMENSION_ORDER);
        for (FailureClass alike : FailureClass.of(problem)) {
            assertThat(alike.members().stream().map(failure -> distances(failure, problem)))
                    .as("%s in %s", alike, problem)
                    .containsOnly(distances(alike.first(), problem));
        }
    }

    private static List<String> distances(Failure failure, Problem intact) {
        List<String> demands = new ArrayList<>();
        try {
            Problem left = failure.apply(intact);
            Distances distances = left.network().distances();
            left.collective()
                    .forEachPair((from, to, pieces) -> demands.add(pieces + "x" + distances.between(from, to)));
        } catch (InputException nothingLeft) {
            demands.add("refused");
        }
        return demands.stream().sorted().toList();
    }

    @Test
    void aSlowLinkLeavesATimedRingOnlyItsMirror() {
        Network ring = Families.parse("ring:4");
        Network uneven = ring.withFigures(
                id -> ring.from(id) + ring.to(id) == 1 ? new ChannelFigures(-1, -1, 6) : ChannelFigures.NONE);
        assertThat(FailureClass.of(Problems.of(uneven, "alltoall --sync timed")))
                .map(alike -> alike.members().size())
                .containsExactly(1, 2, 1, 2, 2);
        assertThat(FailureClass.of(Problems.of(uneven, "alltoall"))).hasSize(2);
    }
}
