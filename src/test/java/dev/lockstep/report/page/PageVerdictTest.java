package dev.lockstep.report.page;

import static dev.lockstep.format.export.SampleSchedules.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.export.SampleSchedules;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class PageVerdictTest extends InBrowser {
    @Test
    void theBoundComesWithItsReasonAndItsBottleneck() {
        open(SampleSchedules.of("mesh:3 scatter"));
        assertThat(browser.texts("#badges li")).contains("2 steps", "optimal", "valid");
        assertThat(browser.text("#reason")).startsWith("2 steps (").contains("2 / 1");
        assertThat(browser.all("#bottleneck path")).hasSize(1);
        browser.click("#mark-bottleneck");
        assertThat(browser.all("#bottleneck path")).isEmpty();
    }

    @Test
    void aBoundThatTheFileOnlyClaimsDoesNotMakeItOptimal() {
        open(new ScheduleFile(relay(), new Bound(Bound.EXHAUSTIVE, 3, "it says so"), Map.of()), 1366);
        assertThat(browser.texts("#badges li")).contains("lower bound 2").doesNotContain("optimal");
        assertThat(browser.text("#claim")).contains("3", "claimed, not rechecked");
    }

    @Test
    void anInvalidFileOpensAtItsFirstViolationAndJumpsToEachOther() {
        open(SampleSchedules.typed(
                "mesh:4 gather",
                step(),
                step(Transfer.along(1, 0), Transfer.along(2, 1, 0)),
                step(),
                step(Transfer.along(3, 0))));
        assertShows("Step 2 of 4", "chunk from 1 for 0: 1 → 0", "chunk from 2 for 0: 2 → 1 → 0");
        assertThat(browser.text("#violation-list [aria-current=true]")).startsWith("congestion");
        assertThat(browser.all("#marks path")).hasSize(1);
        assertThat(chartColour(1.5, 1.5)).isEqualTo(NetworkDrawing.FAULT_COLOUR);
        browser.all("#violation-list button").get(1).click();
        assertShows("Step 4 of 4", "chunk from 3 for 0: 3 → 0");
        assertThat(browser.all("#transfers .missing")).hasSize(1);
        browser.press(Keys.HOME, "v");
        assertThat(browser.text("#position")).isEqualTo("Step 2 of 4");
        assertThat(browser.one("#replay").isEnabled()).isFalse();
    }

    @Test
    void aPlacedScheduleNamesTheRankOfEachTerminal() {
        Schedule relay = relay();
        open(new Schedule(
                relay.problem().withCollective(relay.collective().withPlacement(List.of(2, 0, 1, 3))), relay.steps()));
        assertThat(browser.texts(".node title"))
                .zipSatisfy(
                        List.of("0 (rank 1)", "1 (rank 2)", "2 (rank 0)", "3 (rank 3)"),
                        (title, start) -> assertThat(title).startsWith(start));
    }
}
