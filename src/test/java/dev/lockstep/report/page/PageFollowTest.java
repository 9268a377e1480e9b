package dev.lockstep.report.page;

import static dev.lockstep.format.export.SampleSchedules.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.export.SampleSchedules;
import dev.lockstep.schedule.Transfer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class PageFollowTest extends InBrowser {
    @Test
    void followingAChunkShowsItsJourneyAndWhoHoldsIt() {
        open(SampleSchedules.typed(
                "mesh:3 allgather",
                step(Transfer.along(0, 1), Transfer.along(1, 0), Transfer.along(1, 2), Transfer.along(2, 1)),
                step(
                        Transfer.along(1, 2).carrying(0, 2, 0),
                        Transfer.along(1, 0).carrying(2, 0, 0))));
        browser.pick("#origin", 2);
        assertThat(browser.texts("#transfer-list li")).containsExactly("Step 1: 2 → 1", "Step 2: 1 → 0");
        assertThat(nodes(".holds")).containsExactly("1", "2");
        assertThat(browser.texts("#transfers .future")).containsExactly("chunk of 2: 1 → 0");
        browser.press(Keys.ARROW_RIGHT);
        assertThat(nodes(".holds")).containsExactly("0", "1", "2");
        browser.press(Keys.ESCAPE);
        assertThat(nodes(".holds")).isEmpty();
        browser.click("#transfer-list button");
        assertThat(browser.text("#listing-title")).isEqualTo("The chunk of 0: 2 transfers");
    }

    @Test
    void eachCollectiveOfASumHasItsOwnChunksAndGroups() {
        open(SampleSchedules.of("mesh:4 reduce@block:2+broadcast"));
        browser.pick("#target", 2);
        assertThat(browser.text("#listing-title")).isEqualTo("The block of 2 in reduce: 1 transfer");
        browser.press(Keys.END);
        assertThat(nodes(".holds")).containsExactly("2");
        browser.pick("#term", 1);
        browser.press(Keys.END);
        assertThat(browser.text("#listing-title")).isEqualTo("The chunk of 0 in broadcast: 3 transfers");
        assertThat(nodes(".holds")).hasSize(4);
    }

    @Test
    void aSumShowsWhoHoldsAPartAndWhoTheWhole() {
        open(SampleSchedules.typed("mesh:3 reduce", step(toRoot(2, 1)), step(toRoot(1, 0))));
        assertThat(nodes(".partial")).hasSize(3);
        browser.press(Keys.END);
        assertThat(nodes(".holds")).containsExactly("0");
    }

    @Test
    void aSumOfEnoughPartsIsNotWholeIfOneIsCountedTwice() {
        open(SampleSchedules.typed("mesh:3 reduce", step(toRoot(1, 0)), step(toRoot(1, 0))));
        browser.pick("#target", 0);
        browser.press(Keys.END);
        assertThat(nodes(".holds")).isEmpty();
        assertThat(nodes(".wrong")).containsExactly("0");
        assertThat(browser.text("#wrong-sums"))
                .isEqualTo("Wrong sum, in red: 0 counts the part of 1 twice and lacks the part of 2.");
    }

    @Test
    void aSumOfAllPartsIsNotWholeIfOneIsCountedTwiceUntilACopyReplacesIt() {
        open(SampleSchedules.typed(
                "mesh:3 reduce",
                step(toRoot(2, 1)),
                step(toRoot(1, 0)),
                step(toRoot(2, 1, 0)),
                step(toRoot(1, 0).withOp(Transfer.Op.COPY))));
        browser.pick("#target", 0);
        browser.press(Keys.END, Keys.ARROW_LEFT);
        assertThat(browser.texts(".wrong title")).containsExactly("0 counts the part of 2 twice");
        browser.press(Keys.END);
        assertThat(browser.texts("[data-node='0'].partial title")).containsExactly("0 lacks the part of 0");
    }

    @Test
    void aChunkThatIsNeverSentStaysChosen() {
        open(SampleSchedules.typed("mesh:3 alltoall", step(Transfer.along(0, 1), Transfer.along(1, 2))));
        browser.pick("#origin", 0);
        browser.pick("#target", 2);
        assertThat(browser.texts("#origin :checked, #target :checked")).containsExactly("0", "2");
        assertThat(browser.text("#listing-title")).isEqualTo("The chunk from 0 for 2: never sent");
        assertThat(browser.all("#transfers path")).isEmpty();
    }

    @Test
    void aLongJourneyIsListedAtTheCurrentStepAndEveryRowCanBeReached() {
        Transfer[][] steps = IntStream.range(0, 255)
                .mapToObj(node -> step(Transfer.along(node, node + 1).carrying(0, node + 1, 0)))
                .toArray(Transfer[][]::new);
        open(SampleSchedules.typed("ring:256 broadcast", steps));
        browser.pick("#origin", 0);
        inChart(30.5, 100).click().perform();
        assertThat(browser.texts("#transfer-list [aria-current=true]")).containsExactly("Step 31: 30 → 31");
        assertThat(browser.shows("#transfer-list [aria-current=true]")).isTrue();
        assertThat(browser.texts("#transfer-list li")).hasSize(201).endsWith("Show 55 more");
        browser.press(Keys.END);
        assertThat(browser.shows("#transfer-list [aria-current=true]")).isTrue();
        assertThat(browser.texts("#transfer-list li"))
                .startsWith("Show 55 earlier")
                .endsWith("Step 255: 254 → 255");
        browser.click("#transfer-list button");
        assertThat(browser.texts("#transfer-list li")).hasSize(255).startsWith("Step 1: 0 → 1");
    }

    private static Transfer toRoot(int... path) {
        return Transfer.along(path).carrying(path[0], 0, 0);
    }
}
