package dev.lockstep.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class CheckpointsTest {
    private static final Outcome BEST = new Outcome(
            new Schedule(Problems.of("ring:4 shift:0"), List.of()),
            new Bound("ports", 0, ""),
            0,
            0,
            Duration.ZERO,
            false);

    @Test
    void aShortSearchSavesNothingOnTheWay() {
        List<Outcome> saved = new ArrayList<>();
        try (Checkpoints checkpoints = new Checkpoints(Duration.ofDays(1), saved::add, note -> {})) {
            checkpoints.offer(BEST);
        }
        assertThat(saved).isEmpty();
    }

    @Test
    void aSaveThatFailsIsNotedAndDoesNotEndTheSearch() {
        CompletableFuture<String> note = new CompletableFuture<>();
        try (Checkpoints checkpoints = new Checkpoints(Duration.ofMillis(1), CheckpointsTest::refuse, note::complete)) {
            checkpoints.offer(BEST);
            assertThat(note.join()).endsWith("no room for 0 steps");
        }
    }

    private static void refuse(Outcome best) {
        throw new InputException("no room for " + best.steps() + " steps");
    }
}
