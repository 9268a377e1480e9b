package dev.lockstep.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.export.SampleSchedules;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.workflow.Validation;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.openqa.selenium.interactions.Actions;

/** The base of the page's tests, which run in each installed browser. */
@ParameterizedClass(autoCloseArguments = false)
@ArgumentsSource(InstalledBrowsers.class)
abstract class InBrowser {
    @Parameter
    Browser browser;

    @TempDir
    Path folder;

    @AfterEach
    void theConsoleStaysEmpty() {
        assertThat(browser.console()).isEmpty();
    }

    void open(Schedule schedule) {
        open(ScheduleFile.of(schedule), 1366);
    }

    void open(ScheduleFile content, int windowWidth) {
        Validation judged = Validation.of(content);
        ScheduleAnalysis analysis =
                ScheduleAnalysis.of(content.schedule(), judged.verdict(), judged.bound(), judged.claimed());
        Path file = folder.resolve("page.html");
        OutputFile.write(file, out -> Page.write(analysis, out));
        browser.open(file, windowWidth, 768);
    }

    void assertShows(String position, String... transfers) {
        assertThat(browser.text("#position")).isEqualTo(position);
        assertThat(browser.texts("#transfers path:not(.trail)")).containsExactly(transfers);
    }

    /** Moves the pointer to a time and a row of the chart. */
    Actions inChart(double time, double row) {
        return browser.at(
                browser.number("chart.getBoundingClientRect().x + chartScale().x(" + time + ")"),
                browser.number("chart.getBoundingClientRect().y + chartScale().y(" + row + ")"));
    }

    /** What the chart has painted at a time and a row, as in {@code #d6202a}. Chromium warns if it is not read from a copy. */
    String chartColour(double time, double row) {
        String script = """
     (copy => {
       copy.drawImage(element, -Math.floor(chartScale().x(%s)), -Math.floor(chartScale().y(%s)));
       return '#' + [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)].map(value => value.toString(16).padStart(2, '0')).join('');
     })(new OffscreenCanvas(1, 1).getContext('2d'))""";
        return browser.each("#chart", script.formatted(time, row)).get(0);
    }

    /** The lines of the readout at a time and a row of the chart. */
    List<String> readout(double time, double row) {
        inChart(time, row).perform();
        return browser.text("#cell").lines().toList();
    }

    /** The labels of the nodes that match a selector. */
    List<String> nodes(String selector) {
        return browser.each(selector, "element.querySelector('text').textContent");
    }

    /** What the chart writes beside its rows. */
    List<String> rowLabels() {
        return List.of(browser.each("#data", "JSON.parse(element.textContent).rowLabels")
                .get(0)
                .split(",", -1));
    }

    /** A broadcast along a line of four, a hop in each step. */
    static Schedule relay() {
        return SampleSchedules.typed(
                "mesh:4 broadcast",
                SampleSchedules.step(Transfer.along(0, 1)),
                SampleSchedules.step(Transfer.along(1, 2).carrying(0, 2, 0)),
                SampleSchedules.step(Transfer.along(2, 3).carrying(0, 3, 0)));
    }
}
