package dev.lockstep.validate;

import static dev.lockstep.schedule.Transfer.along;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValidatorTest {
    /** Ends a step. */
    private static final Transfer THEN = along(0).carrying(0, 0, -1);

    private static List<String> judge(String problem, Transfer... transfers) {
        return judge(Problems.of(problem), transfers);
    }

    private static List<String> judge(Problem problem, Transfer... transfers) {
        List<List<Transfer>> steps = new ArrayList<>(List.of(new ArrayList<>()));
        for (Transfer transfer : transfers) {
            if (transfer.equals(THEN)) {
                steps.add(new ArrayList<>());
            } else {
                steps.get(steps.size() - 1).add(transfer);
            }
        }
        return Validator.check(new Schedule(problem, steps)).violations().stream()
                .map(violation -> violation.kind() + ": " + violation.message())
                .toList();
    }

    /** The chunk of terminal 0, or a sum for its block. */
    private static Transfer ofZero(int... path) {
        return along(path).carrying(0, 0, 0);
    }

    private static Transfer onVcs(Transfer transfer, int... vcs) {
        return transfer.withVcs(vcs);
    }

    private static Problem onDoubleLink(String line) {
        NetworkBuilder builder = NetworkBuilder.numbered("double", 2);
        builder.addLink(0, 1);
        builder.addLink(0, 1);
        return Problems.of(builder.build(), line);
    }

    @Test
    void congestionNamesTheStepTheChannelAndTheTransfers() {
        assertThat(judge("mesh:3 scatter", THEN, along(0, 1), along(0, 1, 2)))
                .containsExactly("congestion: step 2: channel 0->1 carries 2 transfers: 0->1, 0->1->2");
    }

    @Test
    void theTwoDirectionsOfALinkMeetOnlyUnderHalfDuplex() {
        assertThat(judge("mesh:2 alltoall", along(0, 1), along(1, 0))).isEmpty();
        assertThat(judge("mesh:2 alltoall --duplex half", along(0, 1), along(1, 0)))
                .containsExactly("congestion: step 1: half-duplex link 0->1 carries 2 transfers: 0->1, 1->0");
    }

    @Test
    void aHopTakesTheLowestFreeLaneUnlessItStatesOne() {
        Problem problem = onDoubleLink("scatter --chunks 2");
        Transfer second = along(0, 1).carrying(0, 1, 1);

        assertThat(judge(problem, along(0, 1), second)).isEmpty();
        assertThat(judge(problem, along(0, 1), second.withLanes(new int[] {0})))
                .containsExactly("congestion: step 1: channel 0->1 lane 0 carries 2 transfers: 0->1, 0->1");
        assertThat(judge(onDoubleLink("alltoall --duplex half"), along(0, 1), along(1, 0)))
                .isEmpty();
    }

    @Test
    void startsAndEndsUsePortsAndPassingThroughDoesNot() {
        assertThat(judge("ring:3 scatter --ports 1", along(0, 1), along(0, 2)))
                .containsExactly("ports: step 1: terminal 0 starts 2 transfers with 1 port: 0->1, 0->2");
        assertThat(judge("ring:3 gather --ports 1", along(1, 0), along(2, 0)))
                .containsExactly("ports: step 1: terminal 0 ends 2 transfers with 1 port: 1->0, 2->0");
        assertThat(judge("mesh:3 shift:2 --ports 1", along(0, 1, 2), along(1, 0), along(2, 1)))
                .isEmpty();
    }

    @Test
    void aMissingChannelIsOneFaultAndNotAlsoALostChunk() {
        assertThat(judge("mesh:3 scatter", along(0, 1), along(0, 2)))
                .containsExactly(
                        "missing-channel: step 1: transfer 0->2 needs a channel 0->2, and the network has none");
    }

    @Test
    void aSwitchOnlyForwards() {
        Network network = Problems.of("switch:2 broadcast").network();

        assertThat(judge("switch:2 broadcast", ofZero(0, 2), THEN, ofZero(2, 1)))
                .hasSize(2)
                .allMatch(line -> line.startsWith("endpoint") && line.contains("switch " + network.name(2)));
    }

    @Test
    void eachRoutingRuleBindsATransfer() {
        String problem = "mesh:2x2 scatter --receivers 3 --routing ";

        assertThat(judge(problem + "minimal", along(0, 2, 3))).isEmpty();
        assertThat(judge(problem + "dimension-order", along(0, 1, 3))).isEmpty();
        assertThat(judge(problem + "dimension-order", along(0, 2, 3)))
                .singleElement()
                .asString()
                .endsWith("breaks dimension-order routing at 0->2: a lower dimension comes first");
        assertThat(judge("ring:3 scatter --receivers 1 --routing minimal", along(0, 2, 1)))
                .singleElement()
                .asString()
                .endsWith("it takes 2 hops where the distance is 1");
    }

    @Test
    void dimensionOrderGoesEitherWayAtATie() {
        String problem = "ring:4 scatter --receivers 2 --routing dimension-order";

        assertThat(judge(problem, along(0, 1, 2))).isEmpty();
        assertThat(judge(problem, along(0, 3, 2))).isEmpty();
    }

    @Test
    void routingBindsTheWholeJourneyOfARelayedChunk() {
        String problem = "ring:3 scatter --receivers 1 --switching store-and-forward";
        Transfer[] detour = {along(0, 2).carrying(0, 1, 0), THEN, along(2, 1).carrying(0, 1, 0)};

        assertThat(judge(problem, detour)).isEmpty();
        assertThat(judge(problem + " --routing minimal", detour))
                .singleElement()
                .asString()
                .startsWith("routing: step 1: transfer 0->2 takes the chunk from 0 for 1 off its route");
    }

    @Test
    void onlyStoreAndForwardRelaysPrivateChunksAndItMustStopAtEachTerminal() {
        String problem = "mesh:3 scatter --receivers 2";

        assertThat(judge(
                        problem,
                        along(0, 1).carrying(0, 2, 0),
                        THEN,
                        along(1, 2).carrying(0, 2, 0)))
                .hasSize(2)
                .allMatch(line -> line.startsWith("switching"));
        assertThat(judge(problem + " --switching store-and-forward", along(0, 1, 2)))
                .singleElement()
                .asString()
                .contains("passes through terminal 1");
    }

    @Test
    void aChunkIsPassedOnOnlyAfterTheStepThatBringsIt() {
        assertThat(judge("mesh:3 broadcast", ofZero(0, 1), THEN, ofZero(1, 2))).isEmpty();
        assertThat(judge("mesh:3 broadcast", ofZero(0, 1), ofZero(1, 2)))
                .containsExactly("not-held: step 1: transfer 1->2 sends the chunk from 0,"
                        + " which 1 does not hold until step 1 is over");
    }

    @Test
    void aWormLeavesNoCopyWhereItPasses() {
        assertThat(judge("mesh:3 broadcast", ofZero(0, 1, 2)))
                .containsExactly("undelivered: terminal 1 never receives the chunk from 0");
    }

    @Test
    void uselessAndRepeatedDeliveriesAreValid() {
        assertThat(judge("mesh:2 broadcast", ofZero(0, 1), THEN, ofZero(0, 1), ofZero(1, 0)))
                .isEmpty();
    }

    @Test
    void underTdmFlitsMeetInTheSlotOfAHopOrOfAnEjection() {
        String problem = "mesh:3 gather --root 2 --switching tdm";

        assertThat(judge(problem, along(0, 1, 2), along(1, 2))).isEmpty();
        assertThat(judge(problem, along(0, 1, 2), THEN, along(1, 2)))
                .containsExactly(
                        "congestion: slot 2: channel 1->2 carries 2 transfers: 0->1->2 (sent in slot 1), 1->2",
                        "ports: slot 3: terminal 2 ends 2 transfers with 1 port:"
                                + " 0->1->2 (sent in slot 1), 1->2 (sent in slot 2)");
    }

    @Test
    void underTdmAChunkIsHeldOnlyAfterItsEjection() {
        String problem = "mesh:3 broadcast --switching tdm";

        assertThat(judge(problem, ofZero(0, 1), THEN, THEN, ofZero(1, 2))).isEmpty();
        assertThat(judge(problem, ofZero(0, 1), THEN, ofZero(1, 2)))
                .singleElement()
                .asString()
                .startsWith("not-held: slot 2");
    }

    @Test
    void aSumHasEachPartExactlyOnce() {
        assertThat(judge("ring:3 reduce", ofZero(2, 1), THEN, ofZero(1, 0))).isEmpty();
        assertThat(judge("ring:3 reduce", ofZero(2, 1), ofZero(1, 0)))
                .containsExactly("undelivered: terminal 0 ends without the part of 2 in block 0");
        assertThat(judge("ring:3 reduce", ofZero(2, 1), ofZero(2, 0), THEN, ofZero(1, 0)))
                .containsExactly("double-count: step 2: transfer 1->0 counts the part of 2 twice in block 0 at 0");
    }

    @Test
    void aCopyReplacesAndMustBeTheOnlyWrite() {
        Transfer copy = ofZero(1, 0).withOp(Op.COPY);

        assertThat(judge("mesh:2 reduce", ofZero(0, 1), THEN, copy)).isEmpty();
        assertThat(judge("mesh:2 reduce", copy))
                .containsExactly("undelivered: terminal 0 ends without the part of 0 in block 0");
        assertThat(judge("ring:3 reduce", ofZero(0, 1), THEN, copy, ofZero(2, 0)))
                .containsExactly("write-conflict: step 2: a copy meets another write to block 0 at 0: 1->0, 2->0");
    }

    @Test
    void aTerminalThatIsNoSenderStartsEmpty() {
        assertThat(judge("mesh:3 reduce --senders 2", ofZero(1, 0), ofZero(2, 1), THEN, ofZero(1, 0)))
                .containsExactly("not-held: step 1: transfer 1->0 sends block 0, of which 1 holds nothing yet");
    }

    @Test
    void withoutBarriersACycleOverAllStepsIsADeadlockThatAnotherVcBreaks() {
        Transfer[] shift = {along(0, 1, 2), along(2, 3, 0), THEN, along(1, 2, 3), along(3, 0, 1)};
        Transfer[] dateline = Arrays.copyOf(shift, shift.length);
        dateline[4] = onVcs(shift[4], 0, 1);

        assertThat(judge("ring:4 shift:2", shift)).isEmpty();
        assertThat(judge("ring:4 shift:2 --sync none", shift))
                .singleElement()
                .asString()
                .startsWith("deadlock")
                .contains("cycle of 4 channels", "3->0->1 of step 2 holds 3->0 VC 0 and waits for 0->1 VC 0");
        assertThat(judge("ring:4 shift:2 --sync none", dateline)).isEmpty();
        assertThat(judge("ring:4 shift:2 --sync none --vcs 1", dateline))
                .containsExactly("vc: step 2: transfer 3->0->1 takes VC 1 on 0->1, which has only VC 0");
    }

    @Test
    void allViolationsAreCountedAndTheFirstListed() {
        Verdict verdict = Validator.check(new Schedule(Problems.of("mesh:4x4 alltoall"), List.of()));

        assertThat(verdict.count()).isEqualTo(16 * 15);
        assertThat(verdict.violations()).hasSize(Verdict.MAX_PER_KIND);
    }
}
