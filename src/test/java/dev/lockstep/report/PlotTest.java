package dev.lockstep.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlotTest {
    @TempDir
    Path folder;

    /** Text is drawn as outlines, each a path with curves in it. */
    private long texts(double min, double max) throws IOException {
        Path file = folder.resolve("plot.svg");
        new Plot("", "", "")
                .logY()
                .line("-", new double[] {1, 1, 1}, new double[] {min, min + 7, max})
                .write(file);
        return Files.readAllLines(file).stream()
                .filter(line -> line.matches(".*<path.* d=.*Q.*"))
                .count();
    }

    @ParameterizedTest
    @CsvSource({"543, 894", "150, 1600", "3, 90000000"})
    void aLogarithmicAxisHasLabelsWhateverItsRange(double min, double max) throws IOException {
        assertThat(texts(min, max)).isBetween(3L, 16L);
    }
}
