package dev.lockstep.workflow.compare.rival;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.message.SizedProblems;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Violation;
import dev.lockstep.validate.Violation.Rule;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RivalsTest {
    private static final long US = 1_000_000;
    private static final long GB = 1_000_000_000;

    /** Two machines of four terminals. Each terminal has a slow link to its peer. */
    private static final Network CLUSTER = SizedProblems.network(
            8,
            IntStream.range(0, 4)
                    .mapToObj(i -> "%d a 100 0, %d b 100 0, %d %d 10 0".formatted(i, i + 4, i, i + 4))
                    .collect(Collectors.joining(", ")));

    @Test
    void onASwitchEachTakesTheTimeOfItsTextbookFormula() {
        // A start-up is 1 us, and so is a block of 1 KB.
        assertThat(times(onSwitch(8), "allreduce --startup 1us", 8_000))
                .containsEntry("ring", 2 * 7 * (1 + 1) * US)
                .containsEntry("recursive halving and doubling", 2 * (3 + 7) * US)
                .containsEntry("recursive doubling", 3 * (1 + 8) * US)
                .containsEntry("direct", 2 * 7 * (1 + 1) * US);
        assertThat(times(onSwitch(8), "alltoall --startup 1us", 8_000))
                .containsOnly(
                        Map.entry("direct", 7 * (1 + 1) * US),
                        Map.entry("pairwise", 7 * (1 + 1) * US),
                        Map.entry("Bruck", 3 * (1 + 4) * US));
    }

    @Test
    void ranksThatAreNoPowerOfTwoStillHalveAndDouble() {
        assertThat(times(onSwitch(6), "allgather --startup 1us", 6_000))
                .containsEntry("recursive doubling", (3 + 5) * US);
        assertThat(times(onSwitch(6), "allreduce --startup 1us --chunks 1", 6_000))
                .containsEntry("recursive halving and doubling", 2 * (3 + 5) * US);
    }

    @Test
    void withoutPackingEachPiecePaysAStartUp() {
        assertThat(times(onSwitch(8), "allgather --startup 1us --packing off", 8_000))
                .containsEntry("recursive doubling", 7 * (1 + 1) * US);
    }

    @Test
    void aRelayPaysAStartUpAndAWormholeDoesNot() {
        Network line = SizedProblems.network(3, "0 1 1 0, 1 2 1 0");
        assertThat(times(line, "shift:2 --startup 1us --chunks 1", 1_000)).containsEntry("direct", 4 * US);
        assertThat(times(line, "shift:2 --startup 1us --chunks 1 --switching wormhole", 1_000))
                .containsEntry("direct", 2 * US);
    }

    @Test
    void aChainIsPipelinedInAboutTheBestNumberOfSegments() {
        // In s segments it takes (s + 6) * (1 + 96 / s) us, which is least at 24.
        Rival ring = rivals(onSwitch(8), "broadcast --startup 1us", 96_000).get(0);
        assertThat(ring.schedule().collective().chunks()).isEqualTo(24);
        assertThat(ring.time()).isEqualTo(150 * US);
    }

    @Test
    void ringsUseEverySlowLinkAndTheHierarchySendsLessOverThem() {
        Map<String, Long> times = times(CLUSTER, "allreduce", GB);
        assertThat(times.get("ring")).isCloseTo(2 * 7 * 25_000 * US / 8, withinPercentage(1));
        assertThat(times.get("hierarchical")).isCloseTo(25_000 * US, withinPercentage(2));
        assertThat(times.get("double binary tree")).isCloseTo(25_000 * US, withinPercentage(2));
    }

    @Test
    void ringsFollowTheLinksWhateverTheRanks() {
        Network scrambled = SizedProblems.network(6, "0 3 1 0, 3 1 1 0, 1 5 1 0, 5 2 1 0, 2 4 1 0, 4 0 1 0");
        assertThat(times(scrambled, "allgather", 12_000)).containsEntry("ring", 5 * US);
    }

    @Test
    void theBinaryTreeIsNcclsOwn() {
        assertThat(IntStream.range(1, 14).map(place -> DoubleBinaryTree.parent(place, 14)))
                .containsExactly(2, 4, 2, 8, 6, 4, 6, 0, 10, 12, 10, 8, 12);
    }

    @Test
    void aStopEndsTheTuningAtOnce() {
        assertThat(Rivals.of(SizedProblems.of(CLUSTER, "allgather", GB), new Effort(Long.MAX_VALUE, () -> true))
                        .timed())
                .isEmpty();
    }

    @Test
    void aTuningThatTheEffortEndsIsNamed() {
        Problem problem = SizedProblems.of(onSwitch(8), "broadcast", GB);
        assertThat(Rivals.of(problem, Effort.of(Effort.MILLISECOND)).cutShort()).contains("ring");
        assertThat(Rivals.of(problem, Effort.of(1_000 * Effort.MILLISECOND)).cutShort())
                .isEmpty();
    }

    @Test
    void whatTheEffortCannotTimeIsNamed() {
        Rivals rivals = Rivals.of(SizedProblems.of(onSwitch(64), "allgather", GB), Effort.of(Effort.MILLISECOND));
        assertThat(rivals.timed()).isEmpty();
        assertThat(rivals.tooLarge()).containsExactly("ring", "recursive doubling", "direct");
    }

    @Property(tries = 80, seed = "5")
    void eachDeliversTheRightDataAndBreaksNoRuleButByContending(@ForAll long seed, @ForAll Kind kind) {
        SplittableRandom random = new SplittableRandom(seed);

        Problem problem = SizedProblems.random(random, 9, kind);
        if (kind.payload() == Payload.SUM) {
            problem = problem.withModel(problem.model().withSwitching(Switching.WORMHOLE));
        }
        List<Rival> rivals =
                Rivals.of(problem, Effort.of(20 * Effort.MILLISECOND)).timed();
        assertThat(rivals).extracting(Rival::name).contains("direct");
        for (Rival rival : rivals) {
            boolean exchanges = kind == Kind.ALLREDUCE && rival.name().matches("direct|recursive doubling");
            boolean inLockstep = problem.model().allPorts()
                    && rival.schedule().stream()
                            .allMatch(transfer -> transfer.pieces().size()
                                    == rival.schedule().collective().chunks()
                                            * rival.schedule()
                                                    .collective()
                                                    .blocks()
                                                    .size());
            if (!exchanges || inLockstep) {
                assertThat(Validator.check(inSteps(rival.schedule())).violations())
                        .as("%s for %s", rival.name(), problem)
                        .extracting(Violation::kind)
                        .isSubsetOf(Rule.CONGESTION, Rule.PORTS);
            }
            assertThat(rival.time()).isGreaterThanOrEqualTo(rival.schedule().time());
        }
    }

    /** The transfers that start together as one step, with a transfer for each piece. */
    private static Schedule inSteps(Schedule timed) {
        Collective sized = timed.collective();
        Collective bare = new Collective(
                sized.kind(),
                sized.senders(),
                sized.receivers(),
                sized.chunks(),
                sized.shift(),
                sized.pairs(),
                sized.blocks());
        Model model = Model.DEFAULT
                .withSwitching(timed.model().switching())
                .withRouting(timed.model().routing());
        return new Schedule(
                new Problem(timed.network(), bare, model),
                timed.steps().stream()
                        .map(step -> step.stream()
                                .flatMap(transfer -> transfer.pieces().stream()
                                        .map(piece -> transfer.carrying(List.of(piece))
                                                .startingAt(0)))
                                .toList())
                        .toList());
    }

    private static Network onSwitch(int terminals) {
        return SizedProblems.network(
                terminals,
                IntStream.range(0, terminals).mapToObj(i -> i + " s 1 0").collect(Collectors.joining(", ")));
    }

    private static List<Rival> rivals(Network network, String line, long bytes) {
        return Rivals.of(SizedProblems.of(network, line, bytes), Effort.of(300 * Effort.MILLISECOND))
                .timed();
    }

    private static Map<String, Long> times(Network network, String line, long bytes) {
        return rivals(network, line, bytes).stream().collect(Collectors.toMap(Rival::name, Rival::time));
    }
}
