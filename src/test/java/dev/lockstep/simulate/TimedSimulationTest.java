package dev.lockstep.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimedSimulationTest {
    private static Transfer at(long start, int... path) {
        return Transfer.along(path).startingAt(start);
    }

    private static Schedule timed(String problem, Transfer... transfers) {
        return Schedule.timed(Problems.of(problem + " --sync timed"), List.of(transfers));
    }

    private static Simulation run(Schedule schedule) {
        return Simulator.run(schedule, SimulationOptions.of(schedule.model()));
    }

    private static void assertOnTime(Schedule schedule, long cycles) {
        Simulation run = run(schedule);
        assertThat(run.stallCycles()).isZero();
        assertThat(run.cycles()).isEqualTo(schedule.time()).isEqualTo(cycles);
    }

    @Test
    void wormsFollowEachOtherBackToBackOnWhicheverVirtualChannelIsFree() {
        assertOnTime(timed("mesh:2 broadcast", at(0, 0, 1), at(16, 0, 1), at(32, 0, 1)), 32 + 27);
        assertThat(run(timed("mesh:2 broadcast", at(0, 0, 1), at(15, 0, 1))).stallCycles())
                .isPositive();
    }

    @Test
    void oneVirtualChannelIsBusyUntilItsLastCreditIsBack() {
        assertOnTime(timed("mesh:2 broadcast --vcs 1", at(0, 0, 1), at(23, 0, 1)), 23 + 27);
        assertThat(run(timed("mesh:2 broadcast --vcs 1", at(0, 0, 1), at(22, 0, 1)))
                        .stallCycles())
                .isEqualTo(1);
    }

    @Test
    void aStartUpHoldsTheInjectionPortButNotTheChannel() {
        assertOnTime(timed("mesh:3 alltoall --startup 50", at(0, 1, 2), at(11, 0, 1, 2)), 11 + 50 + 32);
        assertThat(run(timed("mesh:3 alltoall --startup 50", at(0, 1, 2), at(65, 1, 2)))
                        .stallCycles())
                .isEqualTo(1);
    }

    @Test
    void portsAreTakenInTurnSoThatTheirCreditsHaveTimeToReturn() {
        assertOnTime(timed("mesh:3 alltoall --ports 2 --vcs 1", at(0, 1, 0), at(16, 1, 2)), 16 + 27);
        assertOnTime(timed("mesh:3 alltoall --ports 2 --vcs 1", at(0, 0, 1), at(16, 2, 1)), 16 + 27);
    }

    @Test
    void aHopWithoutALaneTakesAFreeOne() {
        assertOnTime(timed("mesh:3+links:2 alltoall", at(0, 0, 1, 2), at(7, 1, 2)), 7 + 27);
    }

    @Test
    void aHopWithoutAVirtualChannelAvoidsOneThatIsStatedLater() {
        for (int vc = 0; vc < 2; vc++) {
            assertOnTime(timed("mesh:2 broadcast", at(0, 0, 1), at(16, 0, 1).withVcs(new int[] {vc})), 16 + 27);
        }
    }

    @Test
    void wormsThatChaseEachOtherRoundARingDeadlock() {
        Simulation run =
                run(timed("ring:4 shift:2 --vcs 1", at(0, 0, 1, 2), at(0, 1, 2, 3), at(0, 2, 3, 0), at(0, 3, 0, 1)));
        assertThat(run.deadlock().waits()).hasSize(4);
    }

    @Test
    void thousandsOfWormsOfAMillionFlitsAreRunToTheCycle() {
        Transfer[] train = new Transfer[3_000];
        Arrays.setAll(train, i -> at(i * 1_000_000L, 0, 1, 2));
        assertOnTime(timed("mesh:3 broadcast --flits 1000000", train), 3_000_000_000L + 16);
    }

    @Test
    void aTerminalWaitsForASharedOrAPrivateChunk() {
        for (String collective : List.of("broadcast", "scatter")) {
            Schedule relayed = timed(
                    "mesh:3 " + collective,
                    at(0, 0, 1).carrying(0, 2, 0),
                    at(27, 1, 2).carrying(0, 2, 0));
            assertOnTime(relayed, 54);
            for (int seed = 0; seed < 20; seed++) {
                SimulationOptions late = SimulationOptions.DEFAULT.withJitter(40, seed);
                assertThat(Simulator.run(relayed, late).cycles())
                        .isEqualTo(54 + Math.max(late.lateness(0, 0), late.lateness(1, 1)));
            }
        }
    }

    @Test
    void aTerminalWaitsForEveryPartOfASumThatIsDueByItsStart() {
        Schedule sum = timed(
                "mesh:3x2 reduce --root 4",
                at(0, 0, 1).carrying(0, 4, 0),
                at(0, 2, 1).carrying(2, 4, 0),
                at(27, 1, 4).carrying(1, 4, 0));
        for (int seed = 0; seed < 20; seed++) {
            SimulationOptions late = SimulationOptions.DEFAULT.withJitter(40, seed);
            assertThat(Simulator.run(sum, late).cycles())
                    .isEqualTo(54 + Math.max(Math.max(late.lateness(0, 0), late.lateness(0, 2)), late.lateness(1, 1)));
        }
    }

    @Test
    void aChunkThatIsSentOnTooEarlyStalls() {
        Simulation run = run(timed("mesh:3 broadcast", at(0, 0, 1), at(20, 1, 2).carrying(0, 2, 0)));
        assertThat(run.cycles()).isEqualTo(54);
        assertThat(run.stallCycles()).isEqualTo(7);
    }

    @Test
    void theTimeSplitsIntoTheFirstStartAndTheChainThatFollows() {
        Simulation run = run(timed("mesh:3 broadcast", at(5, 0, 1), at(32, 1, 2).carrying(0, 2, 0)));
        assertThat(run.breakdown()).isEqualTo(new CycleBreakdown(0, 24, 30, 0, 0, 0, 5));
    }
}
