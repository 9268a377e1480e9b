package dev.lockstep.report.page;

import static dev.lockstep.format.export.SampleSchedules.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.export.SampleSchedules;
import dev.lockstep.schedule.Transfer;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class PageReplayTest extends InBrowser {
    @Test
    void theReplayMovesFlitsUntilTheLastIsDelivered() {
        open(relay());
        browser.click("#replay");
        assertThat(browser.text("#position")).startsWith("Cycle 0 of ");
        assertThat(browser.all("#flits circle")).isEmpty();
        browser.press(Keys.ARROW_RIGHT.toString().repeat(8));
        assertThat(browser.all("#flits circle")).hasSizeGreaterThan(1);
        browser.press(Keys.END, Keys.ARROW_LEFT);
        assertThat(browser.each("#flits circle", "element.classList")).containsExactly("ejection");
        browser.press(Keys.END);
        assertThat(browser.all("#flits circle")).isEmpty();
        browser.press("f");
        assertThat(browser.text("#position")).isEqualTo("Step 3 of 3");
    }

    @Test
    void aDeadlockIsDrawnAsItsCycleAndEachWormHasOneColourInEveryView() {
        open(SampleSchedules.chase("none"));
        assertThat(browser.texts("#badges li")).contains("deadlock");
        assertThat(browser.texts("#waits li"))
                .hasSize(4)
                .contains("0 → 1 → 2 of step 1 holds 0→1 (VC 0) and waits for 1→2 (VC 0)");
        List<String> colours = swatches("#waits li");
        assertThat(colours.stream().map(worm -> worm.substring(9))).doesNotHaveDuplicates();
        assertThat(strokes(".held")).containsExactlyInAnyOrderElementsOf(colours);

        browser.press("f", Keys.END);
        assertThat(browser.text("#position")).endsWith(": deadlock");
        assertThat(browser.text("#listing-title")).isEqualTo("Deadlock: 4 worms stuck");
        assertThat(browser.all("#flits circle"))
                .as("a full buffer on each channel")
                .hasSize(4 * 8);
        assertThat(swatches("#transfer-list li")).containsExactlyInAnyOrderElementsOf(colours);
        assertThat(strokes(".trail")).containsExactlyInAnyOrderElementsOf(colours);
        assertThat(browser.each("#flits circle", "getComputedStyle(element).fill"))
                .hasSameElementsAs(
                        colours.stream().map(worm -> worm.substring(9)).toList());

        browser.click("#violation-list button");
        assertThat(strokes(".awaited")).containsExactlyInAnyOrderElementsOf(colours);
    }

    @Test
    void inEverySlotTheListTheChartAndThePictureAgreeAndEjectionsAreDrawn() {
        open(SampleSchedules.typed(
                "mesh:3 scatter --switching tdm", step(Transfer.along(0, 1, 2)), step(Transfer.along(0, 1))));
        browser.press(Keys.END);
        assertThat(browser.text("#listing-title")).isEqualTo("Slot 3: 2 transfers");
        assertThat(browser.all("#transfers .ejection")).hasSize(2);
        browser.press(Keys.HOME, "f");
        for (int slot = 1; slot <= 3; slot++) {
            assertThat(browser.text("#position")).isEqualTo("Slot " + slot + " of 3");
            assertThat(browser.text("#listing-title")).startsWith("Slot " + slot + ": ");
            assertThat(browser.all("#flits circle"))
                    .hasSize(Math.min(slot, 2))
                    .hasSameSizeAs(browser.all("#transfer-list li"));
            browser.press(Keys.ARROW_RIGHT);
        }
        assertThat(browser.all("#flits .ejection")).hasSize(2);
        assertThat(readout(1.5, 2.5)).startsWith("1→2 in slot 2", "chunk from 0 for 2");
    }

    @Test
    void withoutBarriersTheListAndTheChartShowTheWormsThatReallyRun() {
        open(SampleSchedules.typed(
                "mesh:3 gather --sync none --root 1", step(Transfer.along(0, 1)), step(), step(Transfer.along(2, 1))));
        browser.press("f", Keys.ARROW_RIGHT.toString().repeat(8));
        assertThat(browser.text("#listing-title")).isEqualTo("Cycle 8: 2 transfers");
        assertThat(browser.texts("#transfer-list li")).containsExactly("0 → 1 of step 1", "2 → 1 of step 3");
        assertThat(Set.copyOf(browser.each("#flits circle", "element.getAttribute('fill')")))
                .hasSize(2);
        assertThat(readout(8.5, 3.5)).startsWith("2→1 in cycle 8", "chunk from 2 for 1");
    }

    /** The path of each listed worm, and then its colour. */
    private List<String> swatches(String selector) {
        return browser.each(
                selector,
                "element.textContent.slice(0, 9) + getComputedStyle(element.querySelector('.swatch')).backgroundColor");
    }

    /** The same of each drawn line. */
    private List<String> strokes(String selector) {
        return browser.each(
                "#transfers " + selector, "element.textContent.slice(-9) + getComputedStyle(element).stroke");
    }
}
