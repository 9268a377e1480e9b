package dev.lockstep.experiment.plan;

import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.format.NamedColumns;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads a CSV file of published figures: a problem in the columns that experiments have as keys, a length and a source. */
public final class PublishedResultsFile {
    private static final List<CaseKey> KEYS =
            Arrays.stream(CaseKey.values()).filter(CaseKey::ofProblem).toList();
    private static final List<String> OWN =
            List.of("steps slots", "time cycles", "source reference paper", "heading", "exact", "note notes");
    private static final List<String> REQUIRED = List.of("network", "collective", "steps", "source");
    private static final List<String> YES = List.of("yes", "y", "true", "1", "x");
    private static final List<String> NO = List.of("no", "n", "false", "0", "");

    private PublishedResultsFile() {}

    /** A figure for whose network and collective the caller has no case is left out, and the user is told. */
    public static List<PublishedResult> read(
            Path file, FileResolver folders, Predicate<String> hasSubject, Consumer<String> notes) {
        NamedColumns columns = columns(file, notes);
        List<PublishedResult> figures = new ArrayList<>();
        Map<List<Object>, Integer> lines = new HashMap<>();
        for (CsvRow row : columns.body()) {
            row.within(file, () -> {
                CaseOptions options = options(columns, row);
                PublishedResult figure =
                        figure(columns, row, ProblemIdentity.of(options.problem(folders.beside(file), note -> {})));
                Integer earlier = lines.put(List.of(figure.identity(), figure.heading()), row.line());
                if (earlier != null) {
                    throw new InputException("line " + earlier + " has a figure of '" + figure.heading()
                            + "' for this case already: remove one, or tell them apart in a column called heading");
                }
                if (hasSubject.test(figure.identity().subject())) {
                    figures.add(figure);
                } else {
                    notes.accept(file + ":" + row.line() + ": no case is " + options
                            + ", so this figure is not compared: add the case to an experiment");
                }
            });
        }
        return figures;
    }

    private static NamedColumns columns(Path file, Consumer<String> notes) {
        String[] names = Stream.concat(KEYS.stream().map(PublishedResultsFile::column), OWN.stream())
                .toArray(String[]::new);
        NamedColumns columns = NamedColumns.byHeader(Csv.read(file), names)
                .orElseThrow(
                        () -> new InputException(file + " has no header: begin it with " + String.join(",", REQUIRED)))
                .skipTitles(file, notes);
        for (String name : REQUIRED) {
            if (!columns.has(name) && !(name.equals("steps") && columns.has("time"))) {
                throw new InputException(
                        file + " has no column called " + name + ": a figure needs " + String.join(", ", REQUIRED));
            }
        }
        if (columns.body().isEmpty()) {
            throw new InputException(file + " lists no figures: write one on each line below the header");
        }
        columns.unknownHeadings().forEach(heading -> notes.accept(file + ": ignored the column '" + heading + "'"));
        return columns;
    }

    private static String column(CaseKey key) {
        return key.toString().replace("-", "");
    }

    private static CaseOptions options(NamedColumns columns, CsvRow row) {
        if (!columns.surplus(row).isEmpty()) {
            throw new InputException("the row has more cells than the header: put a cell with a comma in quotes");
        }
        List.of("network", "collective", "source").forEach(name -> filled(columns, row, name));
        CaseOptions options = CaseOptions.NONE;
        for (CaseKey key : KEYS) {
            String cell = columns.cell(row, column(key));
            boolean counts = key == CaseKey.CHUNKS || key.ofModel();
            options = cell.isEmpty() ? options : options.with(key, counts ? Csv.plainDigits(cell) : cell);
        }
        return options;
    }

    private static String filled(NamedColumns columns, CsvRow row, String name) {
        if (columns.cell(row, name).isEmpty()) {
            throw new InputException("the figure has no " + name + ": fill that cell in");
        }
        return columns.cell(row, name);
    }

    private static PublishedResult figure(NamedColumns columns, CsvRow row, ProblemIdentity identity) {
        String length = filled(columns, row, identity.model().isTimed() ? "time" : "steps");
        long time = identity.model().unit() == Model.Unit.PICOSECOND
                ? Quantities.picoseconds("time", length)
                : Names.number(
                        identity.model().isTimed() ? "cycles" : "steps", Csv.plainDigits(length), 0, Integer.MAX_VALUE);
        String exact = Names.fold(columns.cell(row, "exact"));
        if (!YES.contains(exact) && !NO.contains(exact)) {
            throw new InputException("exact must be yes or no, not '" + columns.cell(row, "exact") + "'");
        }
        String source = columns.cell(row, "source");
        String heading = columns.cell(row, "heading");
        return new PublishedResult(
                identity,
                !columns.cell(row, "routing").isEmpty(),
                time,
                heading.isEmpty() ? source : heading,
                source,
                YES.contains(exact),
                columns.cell(row, "note"));
    }
}
