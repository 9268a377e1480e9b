package dev.lockstep.format;

import dev.lockstep.schedule.Model;
import dev.lockstep.search.GenerationStatistics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The lines of a generation log, each with its line end. Numbers have a decimal point in every locale. */
public final class GenerationCsv {
    private static final int DECIMALS = 4;

    private GenerationCsv() {}

    public static String header(Model model) {
        return line(
                "generation",
                "seconds",
                "best",
                "mean",
                "distinct",
                model.isTimed() ? "time" : "steps",
                "cycles",
                "bound");
    }

    public static String row(GenerationStatistics statistics) {
        return line(
                statistics.generation(),
                decimal(statistics.elapsed().toNanos() / 1e9),
                decimal(statistics.best()),
                decimal(statistics.mean()),
                statistics.distinct(),
                statistics.time(),
                statistics.cycles(),
                statistics.bound());
    }

    /** Without an exponent; empty for a value that is not finite. */
    private static String decimal(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(DECIMALS, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString()
                : "";
    }

    private static String line(Object... cells) {
        StringBuilder line = new StringBuilder();
        try {
            Csv.write(line, cells);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line.toString();
    }
}
