package dev.lockstep.report.page;

import static dev.lockstep.report.page.TimedSamples.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class PageTimedTest extends InBrowser {
    @Test
    void aWormIsDrawnOnTheChannelsThatItHoldsAndReplayedInTheSameCycles() {
        open(TimedSamples.worms(16));
        assertThat(browser.texts("#badges li")).contains("43 cycles", "valid", "43 cycles simulated");
        assertShows("Cycle 0 of 43");
        browser.press(Keys.ARROW_RIGHT);
        assertShows("Cycle 4 of 43", "chunk from 0 for 2: 0 → 1 → 2");
        assertThat(browser.texts("#transfer-list li")).containsExactly("0 → 1 → 2 cycles 0–32");
        for (String view : List.of("planned", "replayed")) {
            assertThat(readout(19.5, 0.5)).as(view).startsWith("0→1 in cycle 19", "chunk from 0 for 2");
            assertThat(readout(20.5, 0.5)).as(view).startsWith("0→1 in cycle 20", "chunk from 0 for 1");
            inChart(22.5, 2.5).click().perform();
            browser.press("f");
            assertThat(browser.text("#position")).isEqualTo("Cycle 22 of 43");
            assertThat(browser.all("#flits circle").isEmpty()).isEqualTo(view.equals("replayed"));
        }
    }

    @Test
    void wormsThatCollideOpenAtTheCycleAndAreRedWhileTheyOverlap() {
        open(TimedSamples.worms(10));
        assertThat(browser.all("#transfers .involved")).hasSize(2);
        assertThat(browser.text("#position")).isEqualTo("Cycle 14 of 37");
        assertThat(browser.text("#violation-list [aria-current=true]")).startsWith("congestion cycle 14");
        assertThat(chartColour(19.5, 0.5)).isEqualTo(NetworkDrawing.FAULT_COLOUR);
        assertThat(chartColour(20.5, 0.5)).isNotEqualTo(NetworkDrawing.FAULT_COLOUR);
    }

    @Test
    void transfersInBytesShareAChannelAndTheFastestChannelsComeFirst() {
        open(TimedSamples.shared());
        assertThat(browser.text("h1")).isEqualTo("scatter of 6 MB from 0 on test");
        assertThat(browser.texts("#badges li")).contains("82 us", "valid", "busbw 48.78 GB/s");
        assertThat(browser.texts("#link-list li"))
                .containsExactly("100 GB/s, 1 us ×2, up to 49% busy", "25 GB/s, 1 us ×4, up to 98% busy");
        assertThat(rowLabels()).containsExactly("0→s", "s→0", "1→s", "2→s", "s→1", "s→2");
        assertThat(readout(20 * US, 0.5))
                .contains(
                        "2 pieces (chunk from 0 for 1, piece 0; chunk from 0 for 1, piece 1): 2 MB at 25 GB/s, 25.0% of the bandwidth",
                        "chunk from 0 for 2, piece 0: 1 MB at 25 GB/s, 25.0% of the bandwidth");
        assertThat(List.of(chartColour(20 * US, 0.85), chartColour(20 * US, 0.6)))
                .isEqualTo(browser.each("#transfers path", "element.getAttribute('stroke')"));
        assertThat(chartColour(20 * US, 0.3)).isEqualTo(chartColour(20 * US, 1.5));
        assertThat(browser.one("#replay").isDisplayed()).isFalse();
    }

    @Test
    void aPackedPieceIsFollowedUntilItArrives() {
        open(TimedSamples.shared());
        browser.click("#transfer-list button");
        assertThat(browser.texts("#transfer-list li")).containsExactly("0–82 us: 0 → s → 1 packed with 1 other");
        assertThat(nodes(".holds")).containsExactly("0");
        browser.press(Keys.ARROW_RIGHT);
        assertThat(browser.text("#position")).isEqualTo("82 of 82 us");
        assertThat(nodes(".holds")).containsExactly("0", "1");
    }

    @Test
    void aChannelIsRedOnlyWhileItsBandwidthIsExceeded() {
        open(TimedSamples.shared(30 * US));
        assertThat(browser.text("#position")).isEqualTo("31 of 82 us");
        assertThat(browser.all("#marks path")).hasSize(1);
        assertThat(chartColour(39 * US, 5.5)).isEqualTo(NetworkDrawing.FAULT_COLOUR);
        assertThat(List.of(chartColour(43 * US, 5.5), chartColour(39 * US, 0.5)))
                .doesNotContain(NetworkDrawing.FAULT_COLOUR);
    }

    @Test
    void thousandsOfTransfersAreShadedUntilTheChartIsZoomed() {
        open(TimedSamples.pipeline(4_000));
        assertThat(browser.text("#chart-legend")).contains("the shade is the busy share");
        assertThat(browser.text("#occupancy-note")).isEqualTo("49.9% busy");
        inChart(2_000 * US, 0.5).click().perform();
        assertThat(browser.texts("#transfer-list li")).hasSize(8);
        browser.wheel("#chart", -1_000, true);
        browser.waitUntil(() -> browser.text("#chart-legend").contains("A bar's height"));
        browser.press(Keys.END);
        assertThat(browser.number("chartScale().until")).isCloseTo(4_007.0 * US, within(2.0 * US));
        assertThat(nodes(".holds")).hasSize(9);
    }
}
