package dev.lockstep.experiment.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LatexTableTest {
    private static final List<String> HEADINGS = List.of("network", "seconds to best", "note");
    private static final List<Boolean> NUMERIC = List.of(false, true, false);

    @TempDir
    Path folder;

    @Test
    void aNarrowTableTakesOneColumn() {
        assertThat(table(2, "yes"))
                .contains("\\begin{table}", "ring:1 & 1 & yes \\\\")
                .doesNotContain("table*", "continued");
    }

    @Test
    void aLongTableContinuesInFurtherFloatsAndKeepsEveryRow() {
        String text = table(150, "yes");
        assertThat(text.lines().filter(line -> line.startsWith("ring:")))
                .hasSize(150)
                .doesNotHaveDuplicates();
        assertThat(text.lines().filter(line -> line.startsWith("\\caption")))
                .containsExactly(
                        "\\caption{Caption}", "\\caption{Caption (continued)}", "\\caption{Caption (continued)}");
        assertThat(text).containsOnlyOnce("Notes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[conference]{IEEEtran}", "[sigconf]{acmart}"})
    void tablesOfAnySizeCompileAndFitInTwoColumns(String layout) throws Exception {
        // Too large a dependency to be required of every machine that runs the tests.
        Tools.skipUnless(
                Tools.onPath("kpsewhich").isPresent()
                        && Tools.run(folder, Map.of(), "kpsewhich", "IEEEtran.cls", "acmart.cls")
                                        .exit()
                                == 0,
                "LaTeX with IEEEtran and acmart is not installed");
        // The last page is cleared, because acmart cannot balance columns that hold nothing but floats.
        List<String> wide = Collections.nCopies(30, "WWWWWWWW");
        Files.writeString(
                folder.resolve("paper.tex"),
                "\\documentclass" + layout
                        + "\\usepackage{booktabs,graphicx}\\begin{document}\\title{T}\\author{A}\\maketitle Text\n"
                        + table(200, "yes") + table(30, "[a] long *note* of 100% & <more> ".repeat(12))
                        + new LatexTable(wide, Collections.nCopies(30, false), List.of(wide)).floats("Wide", "")
                        + "\\clearpage\\end{document}\n");
        assertThat(Tools.run(folder, Map.of(), "pdflatex", "-interaction=nonstopmode", "paper.tex")
                        .succeeded()
                        .lines()
                        .filter(line -> line.matches(".*(Overfull|too large).*")))
                .isEmpty();
    }

    private static String table(int rows, String note) {
        return new LatexTable(
                        HEADINGS,
                        NUMERIC,
                        IntStream.range(0, rows)
                                .mapToObj(row -> List.of("ring:" + row, Integer.toString(row), note))
                                .toList())
                .floats("Caption", "Notes");
    }
}
