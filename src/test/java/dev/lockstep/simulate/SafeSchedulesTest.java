package dev.lockstep.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Budgets;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Search;
import dev.lockstep.search.Searches;
import dev.lockstep.validate.Validator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** What the validator passes must run as it promises, under any timing. */
class SafeSchedulesTest {
    private static Schedule valid(Problem problem, long seed) {
        Schedule schedule = Search.run(problem, Searches.settings(Budgets.generations(0), seed, 1), Monitor.NONE)
                .schedule();
        assertThat(Validator.check(schedule).violations()).isEmpty();
        return schedule;
    }

    private static void assertNeverDeadlocks(Schedule schedule, Random random) {
        for (int round = 0; round < 6; round++) {
            SimulationOptions options = RandomRuns.options(random).withJitter(20 * round, random.nextLong());
            Simulation run = Simulator.run(schedule, round % 2 == 0 ? options.withBuffer(1) : options);
            assertThat(run.deadlock()).isNull();
            assertThat(run.undelivered()).isZero();
        }
    }

    @Property(seed = "6", tries = 80, shrinking = ShrinkingMode.OFF)
    void aValidScheduleNeverStallsUnderBarriers(@ForAll long seed) {
        Random random = new Random(seed);
        Schedule schedule = valid(Problems.random(random, 7), seed);
        Simulation run = Simulator.trace(schedule, RandomRuns.options(random)).simulation();
        assertThat(run.stallCycles()).isZero();
        assertThat(run.undelivered()).isZero();
    }

    @Property(seed = "7", tries = 100, shrinking = ShrinkingMode.OFF)
    void aValidScheduleWithoutBarriersNeverDeadlocksUnderJitterOrWithOneFlitBuffers(@ForAll long seed) {
        Random random = new Random(seed);
        Problem problem = Problems.random(random, 9);
        Model any = problem.model();
        Model free = new Model(
                any.switching() == Switching.TDM ? Switching.WORMHOLE : any.switching(),
                any.ports(),
                any.duplex(),
                any.routing(),
                Sync.NONE,
                random.nextInt(1, 3));
        assertNeverDeadlocks(valid(problem.withModel(free), seed), random);
    }

    @Example
    void norDoAllToAllsRoundRingsWhichNeedTheirVirtualChannels() {
        for (String network : List.of("ring:8", "torus:4x4", "kautz:2,3")) {
            assertNeverDeadlocks(valid(Problems.of(network + " alltoall --sync none"), 1), new Random(1));
        }
    }
}
