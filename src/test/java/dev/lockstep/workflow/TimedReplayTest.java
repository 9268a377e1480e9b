package dev.lockstep.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimedReplayTest {
    @Test
    void wormsThatMeetDeviate() {
        Problem problem = Problems.of("mesh:3 scatter --sync timed");
        assertThat(TimedReplay.deviation(scatter(problem, 100))).isEmpty();
        assertThat(TimedReplay.deviation(scatter(problem, 1))).get().asString().contains("flit simulator");
    }

    /** A block of 1,000 bytes takes 1 us. */
    @Test
    void transfersThatShareAChannelDeviate() {
        Problem problem = ProblemRequest.of("mesh:3", "scatter")
                .withOptions(CollectiveOptions.NONE.withBytes(3_000).withChunks(1))
                .withModel(ModelOptions.NONE.with("switching", "wormhole"))
                .withLinks(new LinkDefaults("1GB/s", "0"))
                .resolve(note -> {});
        assertThat(TimedReplay.deviation(scatter(problem, 1_000_000))).isEmpty();
        assertThat(TimedReplay.deviation(scatter(problem, 900_000)))
                .get()
                .asString()
                .contains("message simulator");
    }

    private static Schedule scatter(Problem problem, long secondStart) {
        return Schedule.timed(
                problem, List.of(Transfer.along(0, 1, 2), Transfer.along(0, 1).startingAt(secondStart)));
    }
}
