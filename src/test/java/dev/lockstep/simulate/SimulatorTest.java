package dev.lockstep.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class SimulatorTest {
    private static final SimulationOptions DEFAULT = SimulationOptions.DEFAULT;

    /** A step is written as paths apart by commas, such as {@code 0 1 2, 2 3}. */
    private static Schedule schedule(String problem, String... steps) {
        return new Schedule(
                Problems.of(problem),
                Arrays.stream(steps)
                        .map(step -> Arrays.stream(step.split(", ", -1))
                                .map(path -> Transfer.along(Arrays.stream(path.split(" ", -1))
                                        .mapToInt(Integer::parseInt)
                                        .toArray()))
                                .toList())
                        .toList());
    }

    @Test
    void theTimeSplitsIntoStartUpHopsSerialisationAndBarriers() {
        Simulation run = Simulator.run(
                schedule("mesh:4 broadcast", "0 1 2", "0 1, 2 3"),
                DEFAULT.withStartup(100).withBarrier(30));
        assertThat(run.breakdown()).isEqualTo(new CycleBreakdown(200, 17 + 12, 2 * 15, 0, 2 + 30, 0, 0));
        assertThat(run.flitHops()).isEqualTo(4 * 16);
        assertThat(run.busiest()).extracting(Simulation.ChannelLoad::flits).containsExactly(32L, 16L, 16L);
    }

    @Test
    void wormsFollowEachOtherOverOneVirtualChannelEveryTwentyThreeCycles() {
        Simulation run = Simulator.run(schedule("mesh:2 broadcast", "0 1, 0 1, 0 1, 0 1"), DEFAULT);
        assertThat(run.cycles()).isEqualTo(27 + 3 * 23);
        assertThat(run.stallCycles()).isEqualTo(23 + 46 + 69);
    }

    @Test
    void anEjectionPortIsNotFreeUntilItsCreditsAreBack() {
        Schedule valid = schedule("mesh:4 gather --root 1 --ports 2 --vcs 1", "0 1, 3 2 1");
        for (int flits = 1; flits < 6; flits++) {
            Simulation run = Simulator.trace(valid, DEFAULT.withFlits(flits)).simulation();
            assertThat(run.stallCycles()).isZero();
        }
    }

    @Test
    void aRelayStoresAWholeMessageBeforeItForwardsIt() {
        Schedule relayed = schedule("mesh:3 broadcast --switching store-and-forward --sync none", "0 1", "1 2");
        assertThat(Simulator.run(relayed, DEFAULT).cycles()).isEqualTo(2 * 27);
    }

    @Test
    void underTdmACycleIsASlotAndFlitsThatCollideQueue() {
        Schedule apart = schedule("mesh:3 broadcast --switching tdm", "0 1 2", "0 1");
        assertThat(Simulator.run(apart, DEFAULT).cycles())
                .isEqualTo(apart.length())
                .isEqualTo(3);
        Simulation colliding = Simulator.run(schedule("mesh:3 broadcast --switching tdm", "0 1 2", "1 2"), DEFAULT);
        assertThat(colliding.cycles()).isEqualTo(4);
        assertThat(colliding.stallCycles()).isEqualTo(1);
    }

    @Test
    void wormsThatChaseEachOtherRoundARingDeadlockOnlyWithoutBarriers() {
        String[] steps = {"0 1 2, 2 3 0", "1 2 3, 3 0 1"};
        assertThat(Simulator.run(schedule("ring:4 shift:2", steps), DEFAULT).deadlock())
                .isNull();
        Schedule free = schedule("ring:4 shift:2 --sync none", steps);
        Simulation run = Simulator.run(free, DEFAULT);
        assertThat(run.undelivered()).isEqualTo(4);
        assertThat(run.deadlock().waits())
                .extracting(wait -> wait.describe(free.network()))
                .containsExactly(
                        "holds 0->1 (VC 0) and waits for 1->2 (VC 0)",
                        "holds 1->2 (VC 0) and waits for 2->3 (VC 0)",
                        "holds 2->3 (VC 0) and waits for 3->0 (VC 0)",
                        "holds 3->0 (VC 0) and waits for 0->1 (VC 0)");
    }

    @Test
    void aLongWaitIsNoDeadlock() {
        Simulation run = Simulator.run(schedule("mesh:3 broadcast", "0 1 2, 1 2"), DEFAULT.withFlits(50_000));
        assertThat(run.deadlock()).isNull();
        assertThat(run.stallCycles()).isGreaterThan(49_000);
    }

    @Test
    void aPathOverAMissingChannelIsRefusedWithItsPlace() {
        assertThatThrownBy(() -> Simulator.run(schedule("mesh:3 broadcast", "0 1", "1 2, 0 2"), DEFAULT))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("step 2, transfer 2: there is no channel from '0' to '2'");
    }

    @Property(seed = "3", tries = 1000, shrinking = ShrinkingMode.OFF)
    void skippingAheadEqualsSteppingEveryFlit(@ForAll long seed) {
        Random random = new Random(seed);
        Schedule schedule = RandomRuns.schedule(random, Sync.BARRIER, 3);
        SimulationOptions options = RandomRuns.options(random);
        assertThat(Simulator.run(schedule, options))
                .isEqualTo(Simulator.trace(schedule, options).simulation());
    }

    @Property(seed = "8", tries = 150, shrinking = ShrinkingMode.OFF)
    void skippingTheSteadyFlowOfLongWormsEqualsSteppingEveryFlit(@ForAll long seed, @ForAll Sync sync) {
        Random random = new Random(seed);
        Schedule schedule = RandomRuns.schedule(random, sync, 6);
        SimulationOptions options = RandomRuns.longWorms(random);
        Trace trace = Simulator.trace(schedule, options);
        assertThat(trace.everyFlit()).isTrue();
        assertThat(Simulator.run(schedule, options)).isEqualTo(trace.simulation());
    }

    @Property(seed = "4", tries = 20, shrinking = ShrinkingMode.OFF)
    void threadsDoNotChangeTheResult(@ForAll long seed) {
        Random random = new Random(seed);
        Schedule few = RandomRuns.schedule(random, Sync.BARRIER, 14);
        Schedule many = new Schedule(
                few.problem(),
                Collections.nCopies(100, few.steps()).stream()
                        .flatMap(List::stream)
                        .toList());
        SimulationOptions options = RandomRuns.options(random);
        assertThat(Simulator.run(many, options.withThreads(3))).isEqualTo(Simulator.run(many, options));
    }

    @Property(seed = "5", tries = 400, shrinking = ShrinkingMode.OFF)
    void noPartOfTheTimeIsNegativeAndEachWormOfADeadlockWaitsForTheNext(@ForAll long seed, @ForAll Sync sync) {
        Random random = new Random(seed);
        Simulation run = Simulator.run(RandomRuns.schedule(random, sync, 14), RandomRuns.options(random));
        CycleBreakdown parts = run.breakdown();
        assertThat(List.of(parts.hops(), parts.serialisation(), parts.stalls(), parts.barriers(), parts.jitter()))
                .allMatch(part -> part >= 0);
        if (run.deadlock() != null) {
            List<Deadlock.WaitingTransfer> waits = run.deadlock().waits();
            assertThat(waits).hasSizeBetween(2, run.undelivered());
            for (int i = 0; i < waits.size(); i++) {
                Deadlock.WaitingTransfer next = waits.get((i + 1) % waits.size());
                assertThat(waits.get(i).waitsFor()).isEqualTo(next.holds());
                assertThat(waits.get(i).waitsForVc()).isEqualTo(next.holdsVc());
            }
        }
    }
}
