package dev.lockstep.schedule;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.workflow.CollectiveOptions;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectiveExpressionTest {
    private static final Network RING = Families.parse("ring:6");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            allgather@block:3          | [0, 1, 2] [3, 4, 5]
            allgather@block:4          | [0, 1, 2, 3] [4, 5]
            AAB @ Stride:2             | [0, 2, 4] [1, 3, 5]
            allgather@0-1/2,5          | [0, 1] [2, 5]
            allgather@1-3              | [1, 2, 3]
            allreduce+allgather@0,1/2,3 | [0, 1, 2, 3, 4, 5] [0, 1] [2, 3]
            """)
    void eachGroupIsAPart(String typed, String members) {
        assertThat(parts(typed).stream().map(part -> part.members().toString()).collect(joining(" ")))
                .isEqualTo(members);
    }

    @Test
    void theFirstRankOfAGroupIsItsRoot() {
        assertThat(parts("broadcast@2,0,1/5,4+reduce@stride:3"))
                .map(Collective::root)
                .containsExactly(2, 5, 0, 1, 2);
    }

    @Test
    void aSignIsNoSum() {
        assertThat(build("shift:+1")).isEqualTo(build("shift:1"));
        assertThat(build("shift:+1+shift:-1").pairs()).isEqualTo(build("halo:6").pairs());
        assertThat(build("allgather=6e+3B").bytes()).isEqualTo(6_000);
    }

    @Test
    void aPathIsTheRestOfTheText() {
        CollectiveExpression sum = CollectiveExpression.parse("allreduce=1MB+AllToAllV:a+b@c=d.csv");
        assertThat(sum.file()).isEqualTo("a+b@c=d.csv");
        assertThat(sum).hasToString("allreduce=1MB+alltoallv");
    }

    @Test
    void aSizeFillsInForThePartsThatHaveNone() {
        Collective sum = CollectiveOptions.NONE.withBytes(600).build(RING, "allgather@block:3=3KB+allreduce+scatter");
        assertThat(sum.bytes()).isEqualTo(4_200);
        assertThat(IntStream.range(0, 3).mapToObj(term -> sum.bytesOf(new Piece(0, 1, term, Transfer.Op.SUM))))
                .containsExactly(new BigFraction(1_000), new BigFraction(100), new BigFraction(100));
    }

    @Test
    void theParametersGoToThePartsWithoutGroupsThatTakeThem() {
        List<Part> parts = CollectiveOptions.NONE
                .withRoot("4")
                .withSenders(List.of("0-2"))
                .build(RING, "broadcast+allgather+reduce@3-5")
                .parts();
        assertThat(parts)
                .map(part -> part.collective().senders())
                .containsExactly(List.of(4), List.of(0, 1, 2), List.of(3, 4, 5));
        assertThatThrownBy(() -> CollectiveOptions.NONE.withRoot("4").build(RING, "broadcast@block:3"))
                .hasMessageContaining("takes --root");
    }

    @Test
    void aHaloMayLeaveTerminalsOutAndNeedNotWrap() {
        assertThat(build("open-halo:2x2").members()).containsExactly(0, 1, 2, 3);
        assertThat(build("open-halo:5").pairs()).hasSize(8);
        assertThat(build("halo:5").pairs()).hasSize(10);
    }

    @Test
    void aPlacementCanBeUndone() {
        Collective sum = build("broadcast@block:3+allreduce@stride:2+halo:4");
        Collective placed = sum.placed(List.of(4, 0, 5, 2, 1, 3));
        assertThat(placed.parts().get(0).collective().root()).isEqualTo(4);
        assertThat(placed.inRankOrder()).isEqualTo(sum);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            alltoall@0-3/3-5         | the groups '0-3' and '3-5' overlap in '3'
            alltoall@0-3/            | a group is empty
            alltoall@block:7         | the K of block:K must be a whole number from 1 to 6
            alltoall@block           | the K of block:K
            alltoall@blocks:2        | did you mean 'block'?
            alltoall@0-9             | unknown node '9'
            alltoall+                | lacks the name of a collective
            allreduce=1MB@block:2    | has its size before its groups
            allreduce=64             | a size with its unit
            allreduce=1MB+allgather  | allgather has no size
            alltoallv                | write it as in alltoallv:my.csv
            pairs@block:2            | write it as in pairs:my.csv
            pairs:a.csv+allgather    | put it last
            hallo:2x2                | did you mean 'halo'?
            halo:2x2@block:3         | has 4 ranks
            """)
    void aFaultGetsOneLine(String typed, String message) {
        assertThatThrownBy(() -> build(typed))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theLimitHoldsForAllPartsTogether() {
        assertThatThrownBy(() -> CollectiveOptions.NONE.build(Families.parse("ring:1200"), "allgather+allreduce"))
                .hasMessageContaining("2,880,000 deliveries");
    }

    private static List<Collective> parts(String typed) {
        return build(typed).parts().stream().map(Part::collective).toList();
    }

    private static Collective build(String typed) {
        return CollectiveOptions.NONE.build(RING, typed);
    }
}
