package dev.lockstep.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EarlierScheduleTest {
    private static final ChannelFigures LINK = new ChannelFigures(1_000_000_000, 0, ChannelFigures.UNSTATED);
    private static final ProblemRequest RING = ProblemRequest.of("ring:4", "allgather")
            .withOptions(CollectiveOptions.NONE.withBytes(8_000))
            .withLinks(new LinkDefaults("1GB/s", "0"));

    /** Pieces of 1,000 bytes take 1 us each. The last transfer packs those of two origins. */
    private final Schedule earlier = Schedule.timed(
            resolve(RING.withOptions(RING.options().withChunks(2))),
            List.of(
                    Transfer.along(0, 1),
                    Transfer.along(1, 2)
                            .startingAt(1_000_000)
                            .carrying(List.of(
                                    new Piece(0, 2, 0, Transfer.Op.SUM), new Piece(1, 2, 1, Transfer.Op.SUM)))));

    @Test
    void aFailedNodeTakesItsTransfersAndPiecesAlongAndTheRestKeepTheirStarts() {
        Problem problem = resolve(RING.withFailures(List.of(), List.of("0")).inheriting(earlier.problem()));
        EarlierSchedule carried = EarlierSchedule.of(earlier, problem);

        assertThat(problem.collective().chunks()).isEqualTo(2);
        assertThat(problem.collective().bytes()).isEqualTo(8_000);
        assertThat(carried.repair()).isTrue();
        assertThat(carried.time()).isEqualTo(3_000_000);
        assertThat(carried.carried().steps())
                .containsExactly(List.of(Transfer.along(0, 1).carrying(0, 1, 1).startingAt(1_000_000)));
    }

    @Test
    void aNewEarlyTransferLeavesTheLaterOnesUnchanged() {
        List<Transfer> more = new ArrayList<>(earlier.stream().toList());
        more.add(Transfer.along(2, 3).startingAt(500));

        assertThat(EarlierSchedule.of(earlier, earlier.problem()).changedIn(Schedule.timed(earlier.problem(), more)))
                .isEqualTo(1);
    }

    @Test
    void aSlowerLinkCallsForARepair() {
        Problem same = earlier.problem();
        Network slower = same.network().withFigures(channel -> channel == 0 ? new ChannelFigures(1_000, 0, -1) : LINK);

        assertThat(EarlierSchedule.of(earlier, same).repair()).isFalse();
        assertThat(EarlierSchedule.of(earlier, new Problem(slower, same.collective(), same.model()))
                        .repair())
                .isTrue();
    }

    @Test
    void theSearchStillChoosesThePiecesAfterAFailure() {
        assertThat(resolve(RING.withFailures(List.of("0-1"), List.of()))
                        .collective()
                        .anyChunks())
                .isTrue();
    }

    @Test
    void anotherSizeOrMachineIsRefused() {
        assertThatThrownBy(
                        () -> RING.withOptions(RING.options().withBytes(1_024)).inheriting(earlier.problem()))
                .hasMessageContaining("made with --size 8 KB, not 1 KiB");
        Problem slowStart = resolve(
                RING.withModel(ModelOptions.NONE.with("startup", "1500ns")).inheriting(earlier.problem()));
        assertThatThrownBy(() -> EarlierSchedule.of(earlier, slowStart))
                .hasMessageContaining("made with --startup 0us, not 1.5us");
        Schedule steps = new Schedule(Problems.of("ring:4 allgather"), List.of());
        assertThatThrownBy(() -> EarlierSchedule.of(steps, Problems.of("ring:4 allgather --sync timed")))
                .hasMessageContaining("made with --sync barrier, not timed");
    }

    private static Problem resolve(ProblemRequest request) {
        return request.resolve(note -> {});
    }
}
