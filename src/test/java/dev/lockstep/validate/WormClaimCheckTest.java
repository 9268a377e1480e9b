package dev.lockstep.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules of schedules in cycles. A worm of the default router holds hop h from cycle 4 + 5h for 16 cycles. */
class WormClaimCheckTest {
    private static Transfer at(long start, int... path) {
        return Transfer.along(path).startingAt(start);
    }

    private static Schedule timed(String problem, Transfer... transfers) {
        return Schedule.timed(Problems.of(problem + " --sync timed"), List.of(transfers));
    }

    private static List<String> faults(String problem, Transfer... transfers) {
        return faults(timed(problem, transfers));
    }

    /** All but what is left undelivered. */
    private static List<String> faults(Schedule schedule) {
        return Validator.check(schedule).violations().stream()
                .filter(violation -> violation.kind() != Violation.Rule.UNDELIVERED)
                .map(violation -> violation.kind() + ": " + violation.message())
                .toList();
    }

    @Test
    void wormsMayFollowBackToBackAndAnOverlapNamesItsCycleAndChannel() {
        assertThat(faults("mesh:3 alltoall", at(0, 0, 1, 2), at(21, 1, 2))).isEmpty();
        Schedule early = timed("mesh:3 alltoall", at(0, 0, 1, 2), at(20, 1, 2));
        assertThat(faults(early))
                .containsExactly("congestion: cycle 24: transfer 1->2 (sent in cycle 20) needs channel 1->2,"
                        + " claimed by 0->1->2 (sent in cycle 0) for cycles 9 to 24");
        Violation violation = Validator.check(early).violations().get(0);
        assertThat(violation.time()).hasValue(24);
        assertThat(violation.channels()).containsExactly(early.network().channel(1, 2));
    }

    @Test
    void aStartUpHoldsTheInjectionPortAndNoChannel() {
        assertThat(faults("mesh:3 alltoall --startup 50", at(0, 1, 2), at(11, 0, 1, 2)))
                .isEmpty();
        assertThat(faults("mesh:3 alltoall --startup 50", at(0, 0, 1), at(66, 0, 1, 2)))
                .isEmpty();
        assertThat(faults("mesh:3 alltoall --startup 50", at(0, 0, 1), at(65, 0, 1, 2)))
                .singleElement()
                .asString()
                .startsWith("ports: cycle 65")
                .contains("the injection port of channel 0->1");
    }

    @Test
    void onePortServesOneWormAtEachEnd() {
        assertThat(faults("mesh:3 alltoall --ports 1", at(0, 1, 0), at(15, 1, 2)))
                .singleElement()
                .asString()
                .contains("the injection port of terminal 1");
        assertThat(faults("mesh:3 alltoall --ports 1", at(0, 0, 1), at(15, 2, 1)))
                .singleElement()
                .asString()
                .contains("the ejection port of terminal 1");
        assertThat(faults("mesh:3 alltoall --ports 1", at(0, 0, 1), at(16, 2, 1), at(0, 1, 0), at(16, 1, 2)))
                .isEmpty();
    }

    @Test
    void halfDuplexSharesEachLaneWithItsOpposite() {
        assertThat(faults("mesh:2 alltoall --duplex half", at(0, 0, 1), at(15, 1, 0)))
                .singleElement()
                .asString()
                .contains("half-duplex link 1->0");
        assertThat(faults("mesh:2+links:2 alltoall --duplex half", at(0, 0, 1), at(0, 1, 0)))
                .isEmpty();
        assertThat(faults("mesh:2+links:2 alltoall --duplex half", at(0, 0, 1), at(0, 1, 0), at(1, 0, 1)))
                .singleElement()
                .asString()
                .contains("a lane of 0->1");
    }

    @Test
    void aVirtualChannelIsHeldUntilTheTailsCreditIsBack() {
        assertThat(faults("mesh:2 broadcast --vcs 1", at(0, 0, 1), at(23, 0, 1)))
                .isEmpty();
        assertThat(faults("mesh:2 broadcast --vcs 1", at(0, 0, 1), at(22, 0, 1)))
                .singleElement()
                .asString()
                .startsWith("vc: cycle 25")
                .contains("a VC of channel 0->1");
        int[] first = {0};
        assertThat(faults("mesh:2 broadcast", at(0, 0, 1), at(16, 0, 1).withVcs(first)))
                .isEmpty();
        assertThat(faults(
                        "mesh:2 broadcast",
                        at(0, 0, 1).withVcs(first),
                        at(16, 0, 1).withVcs(first)))
                .singleElement()
                .asString()
                .contains("VC 0 of channel 0->1");
    }

    @Test
    void aWormThatALongLinkThrottlesHoldsTheInputPortBeforeIt() {
        Network line = Families.parse("mesh:3");
        Network slowEnd = line.withFigures(
                channel -> channel == line.channel(1, 2) ? new ChannelFigures(-1, -1, 20) : ChannelFigures.NONE);
        Problem problem = Problems.of(slowEnd, "scatter --sync timed");
        assertThat(faults(Schedule.timed(problem, List.of(at(0, 0, 1, 2), at(16, 0, 1)))))
                .singleElement()
                .asString()
                .contains("the input port behind channel 0->1");
    }

    @Test
    void lanesThatDifferInLatencyMustBeStated() {
        Network lanes =
                Families.parse("mesh:2+links:2").withFigures(channel -> new ChannelFigures(-1, -1, 1 + channel));
        Problem problem = Problems.of(lanes, "broadcast --sync timed");
        assertThat(faults(Schedule.timed(problem, List.of(at(0, 0, 1)))))
                .singleElement()
                .asString()
                .startsWith("missing-lane");
        assertThat(Validator.check(Schedule.timed(problem, List.of(at(0, 0, 1).withLanes(new int[] {1})))))
                .isEqualTo(new Verdict(List.of(), 0, 28));
    }

    @Test
    void aChunkCanBeSentOnInTheCycleOfItsArrival() {
        assertThat(faults("mesh:3 broadcast", at(0, 0, 1), at(27, 1, 2).carrying(0, 2, 0)))
                .isEmpty();
        assertThat(faults("mesh:3 broadcast", at(0, 0, 1), at(26, 1, 2).carrying(0, 2, 0)))
                .containsExactly(
                        "not-held: cycle 26: transfer 1->2 sends the chunk from 0, which 1 does not hold until cycle 27");
    }

    @Test
    void aWormCarriesOneChunkAndStartsAtNoNegativeTime() {
        Piece piece = new Piece(0, 1, 0, Transfer.Op.SUM);
        assertThat(faults("mesh:2 broadcast", at(0, 0, 1).carrying(List.of(piece, piece))))
                .singleElement()
                .asString()
                .startsWith("packing");
        assertThat(faults("mesh:2 reduce", at(-1, 1, 0)))
                .singleElement()
                .asString()
                .startsWith("start");
    }

    @Test
    void aMissingChannelIsOneFault() {
        assertThat(faults("mesh:3 scatter", at(0, 0, 2), at(0, 0, 1)))
                .singleElement()
                .asString()
                .startsWith("missing-channel");
    }

    @Test
    void aDatelineMakesARingFreeOfDeadlockOnlyIfAllItsWormsStateTheirVcs() {
        int[] low = {0, 0};
        Transfer[] shift = {
            at(0, 0, 1, 2).withVcs(low),
            at(50, 1, 2, 3).withVcs(low),
            at(100, 2, 3, 0).withVcs(low),
            at(150, 3, 0, 1).withVcs(low)
        };
        assertThat(faults("ring:4 shift:2", shift)).isEmpty();
        assertThat(Validator.isDeadlockFree(timed("ring:4 shift:2", shift))).isFalse();
        shift[3] = shift[3].withVcs(new int[] {0, 1});
        assertThat(Validator.isDeadlockFree(timed("ring:4 shift:2", shift))).isTrue();
        shift[0] = shift[0].withVcs(null);
        assertThat(Validator.isDeadlockFree(timed("ring:4 shift:2", shift))).isFalse();
    }
}
