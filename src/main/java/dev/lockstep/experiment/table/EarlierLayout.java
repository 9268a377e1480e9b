package dev.lockstep.experiment.table;

import dev.lockstep.format.InputFile;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * How the results of release 1.0.0 differ from today's: their LaTeX tables are long tables, their plots have no PDF, and
 * their rank tests never say that the seeds are too few.
 */
public final class EarlierLayout {
    private static final String FIRST_LINE = "% Needs the packages booktabs and longtable.";

    private EarlierLayout() {}

    /** Of the folder of one experiment. */
    public static boolean isUsedIn(Path folder) {
        Path table = folder.resolve("steps.tex");
        return Files.exists(table) && InputFile.text(table).startsWith(FIRST_LINE);
    }

    /** Whether it has a file of today's layout, with the same text. */
    public static boolean hasAlike(String name, String text) {
        return !name.endsWith(".tex") && !name.endsWith(".pdf") && !text.contains(MethodRankTest.TOO_FEW_SEEDS);
    }
}
