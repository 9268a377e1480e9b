package dev.lockstep.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.TimedProblems;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.list.ListConstructions;
import dev.lockstep.search.list.ScheduleConverter;
import dev.lockstep.search.list.TimedInstance;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import dev.lockstep.simulate.message.MessageSimulator;
import dev.lockstep.validate.Validator;
import dev.lockstep.workflow.CollectiveOptions;
import dev.lockstep.workflow.EarlierSchedule;
import dev.lockstep.workflow.Evolution;
import dev.lockstep.workflow.LinkDefaults;
import dev.lockstep.workflow.ProblemRequest;
import dev.lockstep.workflow.TimedReplay;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimedSearchTest {
    static Outcome evolve(Problem problem, Settings settings) {
        Outcome outcome = Evolution.run(problem, settings, Monitor.NONE).outcome();
        assertThat(Validator.check(outcome.schedule()).time())
                .as("%s", problem)
                .isEqualTo(outcome.schedule().time())
                .isGreaterThanOrEqualTo(outcome.bound().time());
        return outcome;
    }

    private static Outcome evolve(Problem problem, int generations, int threads) {
        return evolve(problem, Searches.settings(Budgets.generations(generations), 1, threads));
    }

    private static Problem sized(String network, String collective, long bytes, String startup) {
        return ProblemRequest.of(network, collective)
                .withOptions(CollectiveOptions.NONE.withBytes(bytes))
                .withLinks(new LinkDefaults("50GB/s", "0.5us"))
                .withModel(ModelOptions.NONE.with("startup", startup))
                .resolve(note -> {});
    }

    @Property(seed = "1", tries = 40, shrinking = ShrinkingMode.OFF)
    void everyScheduleOfWormsValidatesAndRunsInItsTime(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Outcome outcome = evolve(TimedProblems.inCycles(Problems.random(random, 7), random), 3, 1);
        Simulation run = Simulator.run(
                outcome.schedule(), SimulationOptions.of(outcome.schedule().model()));
        assertThat(run.stallCycles()).isZero();
        assertThat(run.cycles()).isEqualTo(outcome.cycles());
    }

    @Property(seed = "4", tries = 150, shrinking = ShrinkingMode.OFF)
    void wormsOfUnequalLengthMayTakeAnyOfSeveralPorts(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String collective =
                List.of("alltoall", "allgather", "scatter", "gather").get(random.nextInt(4));
        Problem steps = Problems.of("complete:5 " + collective + " --chunks 2 --ports " + random.nextInt(2, 5));
        Problem problem = TimedProblems.inCycles(steps, random);
        Schedule first =
                ScheduleConverter.write(ListConstructions.first(TimedInstance.of(problem), Effort.of(Long.MAX_VALUE)));
        assertThat(Validator.check(first).violations()).isEmpty();
        assertThat(TimedReplay.deviation(first)).isEmpty();
    }

    @Property(seed = "2", tries = 100, shrinking = ShrinkingMode.OFF)
    void everyScheduleInBytesValidatesAndRunsInItsTime(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Outcome outcome = evolve(TimedProblems.inBytes(Problems.random(random, 7), random), 3, 1);
        assertThat(MessageSimulator.run(outcome.schedule()).onTime()).isTrue();
    }

    @Property(seed = "3", tries = 100, shrinking = ShrinkingMode.OFF)
    void aRepairIsValidAndKeepsWhatNoFailureTouches(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem steps =
                Searches.symmetric(random, List.of("allgather", "alltoall", "allreduce", "reduce", "broadcast"));
        Assume.that(
                steps.model().routing() == Model.Routing.ANY && steps.network().opposite(0) >= 0);
        Problem problem =
                random.nextBoolean() ? TimedProblems.inCycles(steps, random) : TimedProblems.inBytes(steps, random);
        Schedule before = evolve(problem, Searches.settings(Budgets.generations(0), seed, 1))
                .schedule();
        Network network = problem.network();
        Problem damaged = ProblemRequest.after(
                before.problem(),
                List.of(network.name(network.from(0)) + "-" + network.name(network.to(0))),
                List.of());
        EarlierSchedule earlier = EarlierSchedule.of(before, damaged);

        Schedule after = evolve(damaged, earlier.continuing(Searches.settings(Budgets.generations(1), seed, 1)))
                .schedule();

        assertThat(earlier.changedIn(after)).isLessThan(after.transfers());
    }

    @Test
    void wormsBeatTheirStepScheduleAndTheThreadsChangeNothing() {
        Problem problem = Problems.of("mesh:3x3 alltoall --sync timed");
        Outcome alone = evolve(problem, 6, 1);
        assertThat(alone.cycles())
                .isLessThan(SearchTest.evolve("mesh:3x3 alltoall", 6).cycles() * 2 / 3);
        assertThat(evolve(problem, 6, 2).schedule()).isEqualTo(alone.schedule());
    }

    @Test
    void aSmallAllreduceTakesOneStartupForEachDoubling() {
        Schedule schedule =
                evolve(sized("hypercube:3", "allreduce", 64, "10us"), 3, 1).schedule();
        assertThat(schedule.time()).isLessThan(32_000_000);
        assertThat(schedule.stream()).allMatch(Transfer::isPacked);
    }

    @Test
    void aLargeBroadcastIsCutAndPipelined() {
        Outcome outcome = evolve(sized("mesh:3x3", "broadcast", 1_000_000_000, "0"), 3, 1);
        assertThat(outcome.schedule().collective().chunks()).isGreaterThan(16);
        assertThat((double) outcome.schedule().time())
                .isLessThan(1.03 * outcome.bound().time());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ring:4 allgather --senders 0 --receivers 0",
                "ring:4 shift:4",
                "ring:4 allreduce --senders 1 --receivers 1"
            })
    void nothingToSendTakesNoTime(String line) {
        assertThat(evolve(Problems.of(line + " --sync timed"), 2, 1).schedule().time())
                .isZero();
        assertThat(evolve(TimedProblems.inBytes(Problems.of(line), new SplittableRandom(1)), 2, 1)
                        .optimal())
                .isTrue();
    }

    @Test
    void ofTwoEquallyFastSchedulesTheOneThatCannotDeadlockComesFirst() {
        Schedule any = evolve(Problems.of("ring:4 scatter --sync timed"), 0, 1).schedule();
        TimedIncumbent safe = new TimedIncumbent(any, 50, 50, true);
        assertThat(TimedIncumbent.ORDER.compare(safe, new TimedIncumbent(any, 50, 50, false)))
                .isNegative();
        assertThat(TimedIncumbent.ORDER.compare(safe, new TimedIncumbent(any, 49, 49, false)))
                .isPositive();
    }

    @Test
    void saysSoWhenTheGridOfTicksDoesNotFitInTheHeap() {
        Problem problem = Problems.of("mesh:3x3 alltoall --sync timed");
        Settings settings = Searches.settings(Budgets.generations(30), 1, 1);
        assertThat(Search.run(problem, settings, Monitor.NONE, Seeds.NONE, 1_000)
                        .memoryLimited())
                .isTrue();
    }

    /** Worms over the slow link last five times as long as the others, and the schedule can do without it. */
    @Test
    void aSlowLinkDoesNotLengthenTheClaimsOfOtherWormsOnSeveralPorts() {
        Problem even = Problems.of("mesh:3x3 allgather --sync timed --flits 64 --ports 2");
        Network network = even.network();
        int slow = network.link(network.channel(3, 4));
        Network uneven = network.withFigures(channel -> network.link(channel) == slow
                ? new ChannelFigures(ChannelFigures.UNSTATED, ChannelFigures.UNSTATED, 20)
                : ChannelFigures.NONE);
        assertThat(evolve(new Problem(uneven, even.collective(), even.model()), 2, 1)
                        .time())
                .isLessThan(8 * 64);
    }
}
