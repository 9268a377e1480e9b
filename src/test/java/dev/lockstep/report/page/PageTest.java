package dev.lockstep.report.page;

import static dev.lockstep.format.export.SampleSchedules.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.export.SampleSchedules;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.workflow.Validation;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PageTest {
    private Browser browser;
    private Path file;

    @BeforeEach
    void start(@TempDir Path folder) {
        file = folder.resolve("page.html");
        if (browser == null) {
            browser = new Browser();
        }
    }

    @AfterEach
    void theConsoleStaysEmpty() {
        if (browser != null) {
            assertThat(browser.console()).isEmpty();
        }
    }

    @AfterAll
    void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void buttonsKeysAndTheChartMoveThroughTheSteps() {
        open(relay());
        assertShows("Step 1 of 3", "chunk of 0: 0 → 1");
        browser.one("#next").click();
        assertShows("Step 2 of 3", "chunk of 0: 1 → 2");
        browser.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertShows("Step 3 of 3", "chunk of 0: 2 → 3");
        browser.one("#previous").click();
        assertShows("Step 2 of 3", "chunk of 0: 1 → 2");
        browser.press(Keys.HOME);
        assertShows("Step 1 of 3", "chunk of 0: 0 → 1");
        browser.click("#chart", browser.one("#chart").getSize().getWidth() / 2 - 2, 0);
        assertShows("Step 3 of 3", "chunk of 0: 2 → 3");
        assertThat(browser.text("#occupancy-note")).isEqualTo("16.7% busy");
    }

    @Test
    void playingRunsToTheLastStepAndStops() throws InterruptedException {
        open(relay());
        browser.press(Keys.SPACE);
        for (int looks = 0; looks < 600 && !browser.text("#position").equals("Step 3 of 3"); looks++) {
            Thread.sleep(100);
        }
        assertShows("Step 3 of 3", "chunk of 0: 2 → 3");
        assertThat(browser.text("#play")).isEqualTo("Play");
    }

    @Test
    void followingAChunkShowsItsJourneyAndWhoHoldsIt() {
        open(SampleSchedules.typed(
                "mesh:3 allgather",
                step(Transfer.along(0, 1), Transfer.along(1, 0), Transfer.along(1, 2), Transfer.along(2, 1)),
                step(
                        Transfer.along(1, 2).carrying(0, 2, 0),
                        Transfer.along(1, 0).carrying(2, 0, 0))));
        browser.one("#origin option[value='2']").click();
        assertThat(browser.texts("#transfer-list li")).containsExactly("Step 1: 2 → 1", "Step 2: 1 → 0");
        assertThat(browser.texts(".holds text")).containsExactly("1", "2");
        assertThat(browser.texts("#transfers .future")).containsExactly("chunk of 2: 1 → 0");
        browser.press(Keys.ARROW_RIGHT);
        assertThat(browser.texts(".holds text")).containsExactly("0", "1", "2");
        browser.press(Keys.ESCAPE);
        assertThat(browser.all(".holds")).isEmpty();
        browser.one("#transfer-list button").click();
        assertThat(browser.text("#listing-title")).isEqualTo("The chunk of 0: 2 transfers");
    }

    @Test
    void aSumShowsWhoHoldsAPartAndWhoTheWhole() {
        open(SampleSchedules.typed(
                "mesh:3 reduce", step(Transfer.along(2, 1).carrying(2, 0, 0)), step(Transfer.along(1, 0))));
        assertThat(browser.all(".partial")).hasSize(3);
        browser.press(Keys.END);
        assertThat(browser.texts(".holds text")).containsExactly("0");
    }

    @Test
    void theBoundComesWithItsReasonAndItsBottleneck() {
        open(SampleSchedules.of("mesh:3 scatter"));
        assertThat(browser.texts("#badges li")).contains("2 steps", "optimal", "valid");
        assertThat(browser.text("#reason")).startsWith("2 steps (").contains("2 / 1");
        assertThat(browser.all("#bottleneck path")).hasSize(1);
        browser.one("#mark-bottleneck").click();
        assertThat(browser.all("#bottleneck path")).isEmpty();
    }

    @Test
    void aBoundThatTheFileOnlyClaimsDoesNotMakeItOptimal() {
        open(new ScheduleFile(relay(), new Bound(Bound.EXHAUSTIVE, 3, "it says so"), Map.of()));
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
        browser.all("#violation-list button").get(1).click();
        assertShows("Step 4 of 4", "chunk from 3 for 0: 3 → 0");
        assertThat(browser.all("#transfers .missing")).hasSize(1);
        browser.press(Keys.HOME, "v");
        assertThat(browser.text("#position")).isEqualTo("Step 2 of 4");
        assertThat(browser.one("#replay").isEnabled()).isFalse();
    }

    @Test
    void aDeadlockIsDrawnAsItsCycle() {
        open(SampleSchedules.chase("none"));
        assertThat(browser.texts("#badges li")).contains("deadlock");
        assertThat(browser.texts("#waits li"))
                .hasSize(4)
                .contains("0 → 1 → 2 of step 1 holds 0→1 (VC 0) and waits for 1→2 (VC 0)");
        assertThat(browser.all("#transfers .held")).hasSize(4);
        browser.press("v");
        assertThat(browser.all("#transfers .awaited")).hasSize(4);
        browser.press("f", Keys.END);
        assertThat(browser.all("#flits circle"))
                .as("a full buffer on each channel")
                .hasSize(4 * 8);
    }

    @Test
    void theReplayMovesFlitsUntilTheLastIsDelivered() {
        open(relay());
        browser.one("#replay").click();
        assertThat(browser.text("#position")).startsWith("Cycle 0 of ");
        assertThat(browser.all("#flits circle")).isEmpty();
        browser.press(Keys.ARROW_RIGHT.toString().repeat(8));
        assertThat(browser.all("#flits circle")).hasSizeGreaterThan(1);
        browser.press(Keys.END);
        assertThat(browser.all("#flits circle")).isEmpty();
        browser.press("f");
        assertThat(browser.text("#position")).isEqualTo("Step 3 of 3");
    }

    @Test
    void namesAreShownAsText() {
        open(SampleSchedules.withoutLastTransfer(SampleSchedules.awkward()));
        assertThat(browser.text("h1")).isEqualTo("alltoall on </title><i>*/.edges");
        assertThat(browser.text(".node text")).isEqualTo("<script>");
        assertThat(browser.texts(".node title")).isEqualTo(SampleSchedules.AWKWARD_NAMES);
        assertThat(browser.texts("#origin option")).containsAll(SampleSchedules.AWKWARD_NAMES);
        assertThat(browser.all("script")).hasSize(2);
        assertThat(browser.all("b, i")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "torus:16x16 scatter",
                "omega:4 alltoall --switching tdm",
                "fattree:4,2+links:2 allreduce --chunks 2 --duplex half",
                "ring:3 alltoall --senders 0 --receivers 0"
            })
    void everyControlWorksOnEveryKindOfSchedule(String problem) {
        Schedule schedule = SampleSchedules.of(problem);
        open(schedule);
        browser.all("#transfer-list button").stream().limit(1).forEach(transfer -> transfer.click());
        browser.press(Keys.ARROW_RIGHT, "f", Keys.ARROW_RIGHT, "f", "v", "+", "-", "0", Keys.ESCAPE, Keys.END);
        browser.click("#chart", 0, 0);
        browser.press(Keys.END);
        assertThat(browser.text("#position")).endsWith(schedule.length() + " of " + schedule.length());
    }

    private static Schedule relay() {
        return SampleSchedules.typed(
                "mesh:4 broadcast",
                step(Transfer.along(0, 1)),
                step(Transfer.along(1, 2).carrying(0, 2, 0)),
                step(Transfer.along(2, 3).carrying(0, 3, 0)));
    }

    private void assertShows(String position, String... transfers) {
        assertThat(browser.text("#position")).isEqualTo(position);
        assertThat(browser.texts("#transfers path")).containsExactly(transfers);
    }

    private void open(Schedule schedule) {
        open(ScheduleFile.of(schedule));
    }

    private void open(ScheduleFile content) {
        Validation judged = Validation.of(content);
        ScheduleAnalysis analysis = ScheduleAnalysis.of(
                content.schedule(), judged.verdict(), judged.bound(), judged.claimed(), SimulationOptions.DEFAULT);
        OutputFile.write(file, out -> Page.write(analysis, out));
        browser.open(file);
    }
}
