package dev.lockstep.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.export.SampleSchedules;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.report.page.layout.Layout;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

class PageControlsTest extends InBrowser {
    @Test
    void buttonsKeysAndTheChartMoveThroughTheSteps() {
        open(relay());
        assertShows("Step 1 of 3", "chunk of 0: 0 → 1");
        browser.click("#next");
        assertShows("Step 2 of 3", "chunk of 0: 1 → 2");
        browser.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertShows("Step 3 of 3", "chunk of 0: 2 → 3");
        browser.click("#previous");
        assertShows("Step 2 of 3", "chunk of 0: 1 → 2");
        browser.press(Keys.HOME);
        assertShows("Step 1 of 3", "chunk of 0: 0 → 1");
        inChart(2.5, 3).click().perform();
        assertShows("Step 3 of 3", "chunk of 0: 2 → 3");
        assertThat(browser.text("#occupancy-note")).isEqualTo("16.7% busy");
    }

    @Test
    void playingRunsToTheLastStepAndStops() {
        open(relay());
        browser.press(Keys.ARROW_RIGHT, Keys.SPACE);
        browser.waitUntil(() -> browser.text("#position").equals("Step 3 of 3"));
        assertShows("Step 3 of 3", "chunk of 0: 2 → 3");
        assertThat(browser.text("#play")).isEqualTo("Play");
    }

    @Test
    void theKeysWorkAfterAPickerAndSpaceWorksAFocusedButton() {
        open(SampleSchedules.chase("barrier"));
        browser.pick("#origin", 2);
        assertThat(browser.each("body", "document.activeElement.id")).containsExactly("origin");
        browser.press(Keys.END);
        assertThat(browser.text("#position")).isEqualTo("Step 2 of 2");
        browser.press(Keys.HOME);
        assertThat(browser.text("#position")).isEqualTo("Step 1 of 2");
        assertThat(browser.texts("#origin :checked")).containsExactly("2");
        browser.press("F");
        assertThat(browser.text("#position")).startsWith("Cycle 0 of ");
        browser.press(Keys.ESCAPE);
        assertThat(browser.text("#position")).isEqualTo("Step 1 of 2");
        browser.one("#next").sendKeys(Keys.SPACE);
        assertThat(browser.texts("#play, #position")).containsExactly("Play", "Step 2 of 2");
    }

    @Test
    void draggingFromATransferOnlyMovesThePictureAndClickingItFollowsItsChunk() {
        open(relay());
        String before = viewBox();
        onTransfer()
                .clickAndHold()
                .moveByOffset(20, 10)
                .moveByOffset(20, 10)
                .release()
                .perform();
        assertThat(viewBox()).isNotEqualTo(before);
        assertThat(browser.text("#listing-title")).isEqualTo("Step 1: 1 transfer");
        onTransfer().click().perform();
        assertThat(browser.text("#listing-title")).isEqualTo("The chunk of 0: 3 transfers");
    }

    @Test
    void aNarrowWindowOpensAtTheVerdictAndTheWheelScrollsIt() {
        open(ScheduleFile.of(SampleSchedules.withoutLastTransfer(relay())), 683);
        assertThat(browser.number("scrollY")).isZero();
        assertThat(browser.shows("#badges .bad")).isTrue();
        assertThat(browser.shows("#violation-list [aria-current=true]")).isTrue();
        assertThat(browser.number("document.documentElement.scrollWidth")).isLessThanOrEqualTo(683);
        String whole = viewBox();
        browser.wheel("#network", -200, true);
        browser.waitUntil(() -> !viewBox().equals(whole));
        String zoomed = viewBox();
        browser.wheel("#network", 200, false);
        browser.waitUntil(() -> browser.number("scrollY") > 0);
        assertThat(viewBox()).isEqualTo(zoomed);
    }

    @Test
    void longNamesCanBeToldApartAndStayInsideTheirNodes() {
        NetworkBuilder ring = new NetworkBuilder("racks");
        for (int node = 0; node < 8; node++) {
            ring.addTerminal("rack01-node0" + (1 + node / 4) + "-gpu" + node % 4);
        }
        IntStream.range(0, 8).forEach(node -> ring.addLink(node, (node + 1) % 8));
        open(SampleSchedules.of(Problems.of(ring.build(), "shift:1")));
        assertThat(readout(0.5, 0.5)).startsWith("rack01-node01-gpu0→rack01-node01-gpu1 in step 1");
        assertThat(browser.number("cell.scrollWidth - cell.clientWidth")).isZero();
        assertThat(rowLabels()).hasSize(16).doesNotHaveDuplicates();
        assertThat(browser.number("chartScale().x(0) / chart.clientWidth")).isLessThan(0.5);
        assertThat(browser.each(".node text", "element.getBBox().width < " + 2 * Layout.RADIUS))
                .containsOnly("true");
    }

    @Test
    void namesAreShownAsText() {
        open(SampleSchedules.withoutLastTransfer(SampleSchedules.awkward()));
        assertThat(browser.text("h1")).isEqualTo("alltoall on </title><i>*/.edges");
        assertThat(String.join("", browser.texts("[data-node='0'] text"))).isEqualTo("<script>");
        assertThat(browser.texts(".node title")).isEqualTo(SampleSchedules.AWKWARD_NAMES);
        assertThat(browser.texts("#origin option")).containsAll(SampleSchedules.AWKWARD_NAMES);
        assertThat(browser.all("script")).hasSize(2);
        assertThat(browser.all("b, i")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "omega:4 alltoall --switching tdm",
                "fattree:4,2+links:2 allreduce --chunks 2 --duplex half",
                "ring:3 alltoall --senders 0 --receivers 0"
            })
    void everyControlWorksOnEveryKindOfSchedule(String problem) {
        Schedule schedule = SampleSchedules.of(problem);
        open(schedule);
        browser.all("#transfer-list button").stream().limit(1).forEach(transfer -> transfer.click());
        browser.press(Keys.ARROW_RIGHT, "f", Keys.ARROW_RIGHT, "f", "v", "+", "-", "0", Keys.ESCAPE, Keys.END);
        inChart(0.5, 0.5).click().perform();
        browser.press(Keys.END);
        assertThat(browser.text("#position")).endsWith(schedule.length() + " of " + schedule.length());
    }

    private String viewBox() {
        return browser.each("#network", "element.getAttribute('viewBox')").get(0);
    }

    private Actions onTransfer() {
        String middle =
                "(path => path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM()))"
                        + "(document.querySelector('#transfers path'))";
        return browser.at(browser.number(middle + ".x"), browser.number(middle + ".y"));
    }
}
