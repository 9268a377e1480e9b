package dev.lockstep.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlotTest {
    private static final double[] X = {1, 2, 3};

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

    @Test
    void aPdfHasTheWidthOfAColumnAndNeitherTitleNorFont() throws IOException {
        Path titled = folder.resolve("titled.pdf");
        Path bare = folder.resolve("bare.pdf");
        new Plot("A title", "x", "y").line("a", X, X).write(titled);
        new Plot("", "x", "y").line("a", X, X).write(bare);
        assertThat(titled).hasSameBinaryContentAs(bare);
        try (PDDocument document = Loader.loadPDF(titled.toFile())) {
            assertThat(document.getPage(0).getMediaBox().getWidth()).isCloseTo(252, within(0.1f));
            assertThat(document.getDocument().getObjectsByType(COSName.FONT)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 4", "16, 21", "2, 9", "1, 400"})
    void aWholeAxisHasWholeLabels(double min, double max) {
        PlotAxis axis = PlotAxis.titled("").asLogarithmic().asWhole().spanning(DoubleStream.of(min, max));
        assertThat(DoubleStream.iterate(axis.min(), value -> value <= axis.max(), value -> value + 0.25)
                        .mapToObj(value -> axis.label(value, 480))
                        .filter(label -> !label.isBlank()))
                .hasSizeGreaterThan(2)
                .allMatch(label -> label.matches("\\d+"));
    }

    @Test
    void equalLinesAllShow() throws IOException {
        BufferedImage image = image(SeriesStyle.COUNT);
        int[] aboveTheLegend = image.getRGB(0, 0, image.getWidth(), 500, null, 0, image.getWidth());
        for (int line = 0; line < SeriesStyle.COUNT; line++) {
            int colour = SeriesStyle.ofLine(line).colour().getRGB();
            assertThat(Arrays.stream(aboveTheLegend)
                            .filter(pixel -> pixel == colour)
                            .count())
                    .as("line %d", line)
                    .isGreaterThan(20);
        }
    }

    @Test
    void manyLinesBecomeSmallMultiples() throws IOException {
        BufferedImage one = image(1);
        BufferedImage many = image(12);
        assertThat(many.getWidth()).isEqualTo(2 * one.getWidth());
        assertThat(many.getHeight()).isGreaterThan(2 * one.getHeight());
    }

    private BufferedImage image(int equalLines) throws IOException {
        Plot plot = new Plot("", "x", "y");
        IntStream.range(0, equalLines).forEach(line -> plot.line("line " + line, X, X));
        Path file = folder.resolve("plot.png");
        plot.write(file);
        return ImageIO.read(file.toFile());
    }
}
