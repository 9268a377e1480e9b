package dev.lockstep.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.message.SizedProblems;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Verdict;
import dev.lockstep.validate.Violation;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DrawnScheduleTest {
    @Property(tries = 80, seed = "3")
    void theChartIsRedExactlyIfTheValidatorFindsAChannelOverloaded(@ForAll long seed) throws IOException {
        Schedule schedule = randomSchedule(new SplittableRandom(seed));
        Verdict verdict = Validator.check(schedule);
        DrawnSchedule drawing = new DrawnSchedule(schedule);
        boolean congested = verdict.violations().stream()
                .anyMatch(violation -> violation.kind() == Violation.Rule.CONGESTION
                        && !violation.message().contains("input port"));
        assertThat(!drawing.overloads().isEmpty()).as("%s", verdict).isEqualTo(congested);
        assertThat(drawing.transfers().stream()
                        .mapToLong(DrawnTransfer::arrival)
                        .max())
                .hasValue(verdict.time());
        ScheduleFigure.ofTimes(schedule, 0, verdict.time()).write(Writer.nullWriter());
    }

    @Test
    void aTransferThatFindsNoBandWideEnoughTakesSeveral() {
        Network star = SizedProblems.network(5, "0 s 100 0, 1 s 25 0, 2 s 25 0, 3 s 25 0, 4 s 75 0");
        long us = TimedSamples.US;
        Schedule schedule = Schedule.timed(
                SizedProblems.of(star, "scatter", 5_000_000),
                List.of(
                        Transfer.along(0, 5, 1),
                        Transfer.along(0, 5, 2).startingAt(20 * us),
                        Transfer.along(0, 5, 4).startingAt(40 * us)));
        assertThat(new DrawnSchedule(schedule).transfers().get(2).profile.bars())
                .filteredOn(bar -> bar.hop() == 0)
                .extracting(bar -> List.of(bar.bottom(), bar.top()))
                .containsExactly(List.of(0.0, 0.25), List.of(0.5, 1.0));
    }

    @Test
    void aPathThatDoesNotExistIsDrawnWithoutBars() throws IOException {
        for (Schedule valid : List.of(TimedSamples.worms(16), TimedSamples.shared())) {
            Schedule schedule = Schedule.timed(valid.problem(), List.of(Transfer.along(0, 2)));
            Verdict verdict = Validator.check(schedule);
            StringWriter out = new StringWriter();
            ScheduleFigure.ofTimes(schedule, 0, verdict.time()).write(out);
            assertThat(out.toString()).doesNotContain("class=\"bars\"", "NaN");
            Page.write(ScheduleAnalysis.of(schedule, verdict, null, null), out);
            assertThat(out.toString()).contains("missing-channel");
        }
    }

    /** A few transfers of up to two hops, in cycles or in bytes, with starts near enough to collide. */
    private static Schedule randomSchedule(RandomGenerator random) {
        Problem problem = SizedProblems.random(random, 5, Kind.ALLTOALL);
        long reach = problem.collective().bytes() * 20;
        if (random.nextBoolean()) {
            problem = Problems.of(
                    Problems.random(random, 5).network(),
                    "alltoall --sync timed --duplex " + (random.nextBoolean() ? "full" : "half"));
            reach = 60;
        }
        Network network = problem.network();
        List<Transfer> transfers = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            int channel = random.nextInt(network.channels());
            int via = network.to(channel);
            int next = network.outDegree(via) == 0
                    ? via
                    : network.to(network.firstOut(via) + random.nextInt(network.outDegree(via)));
            Transfer transfer = next == via || next == network.from(channel)
                    ? Transfer.along(network.from(channel), via)
                    : Transfer.along(network.from(channel), via, next);
            transfers.add(transfer.startingAt(random.nextLong(reach)));
        }
        return Schedule.timed(problem, transfers);
    }
}
