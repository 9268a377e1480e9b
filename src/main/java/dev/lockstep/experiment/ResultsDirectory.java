package dev.lockstep.experiment;

import dev.lockstep.experiment.table.CaseResult;
import dev.lockstep.experiment.table.ExperimentReport;
import dev.lockstep.experiment.table.ExperimentResults;
import dev.lockstep.experiment.table.IndexPage;
import dev.lockstep.format.InputFile;
import dev.lockstep.format.OutputFile;
import dev.lockstep.input.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A folder of results: an index, and a folder for each experiment. It replaces and deletes only what it wrote. */
public record ResultsDirectory(Path folder) {
    static final String SCHEDULES = "schedules";

    /** The experiments that have results here. */
    public List<String> names() {
        return list(folder).stream()
                .filter(entry -> Files.exists(entry.resolve(ExperimentResults.FILE)))
                .map(entry -> entry.getFileName().toString())
                .toList();
    }

    public ExperimentResults read(String name) {
        return ExperimentResults.read(folder.resolve(name));
    }

    public Path index() {
        return folder.resolve(ExperimentReport.PAGE);
    }

    /** Refuses a folder in which results would replace files that Lockstep did not write. */
    public void requireNoForeignFiles(List<String> experiments) {
        if (Files.exists(index()) && !InputFile.text(index()).startsWith(IndexPage.FIRST_LINE)) {
            throw taken(index());
        }
        for (String name : experiments) {
            Path own = folder.resolve(name);
            boolean foreign = list(own).stream()
                    .map(entry -> entry.getFileName().toString())
                    .anyMatch(entry -> !entry.equals(SCHEDULES) && !entry.startsWith("."));
            if (Files.isRegularFile(own) || (foreign && !names().contains(name))) {
                throw taken(own);
            }
        }
    }

    /** Writes an experiment's runs and pages, whose schedules are in place, and drops what is left of earlier ones. */
    public void put(ExperimentResults results) {
        Path own = folder.resolve(results.name());
        Set<String> stale = earlierFiles(results.name());
        ExperimentReport report = new ExperimentReport(results);
        try {
            Files.createDirectories(own);
            results.write(own);
            report.texts().forEach((name, text) -> OutputFile.write(own.resolve(name), out -> out.write(text)));
            report.plots().forEach((name, plot) -> plot.write(own.resolve(name)));
            stale.removeAll(files(results));
            for (Path file : Stream.of(own, own.resolve(SCHEDULES), own.resolve(ExperimentResults.LOGS))
                    .flatMap(parent -> list(parent).stream())
                    .toList()) {
                if (stale.contains(own.relativize(file).toString().replace('\\', '/'))) {
                    Files.delete(file);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void writeIndex(Consumer<String> notes) {
        String page = indexPage(notes);
        OutputFile.write(index(), out -> out.write(page));
    }

    /** An experiment whose runs cannot be read is left out. */
    String indexPage(Consumer<String> notes) {
        List<ExperimentResults> all = new ArrayList<>();
        for (String name : names()) {
            try {
                all.add(read(name));
            } catch (InputException e) {
                notes.accept("left out of the index: " + e.getMessage());
            }
        }
        return IndexPage.page(all);
    }

    private Set<String> earlierFiles(String name) {
        try {
            return files(read(name));
        } catch (InputException noneOrDamaged) {
            return new HashSet<>();
        }
    }

    private static Set<String> files(ExperimentResults results) {
        ExperimentReport report = new ExperimentReport(results);
        Set<String> files = new HashSet<>(report.texts().keySet());
        files.addAll(report.plots().keySet());
        results.rows().stream().map(CaseResult::schedule).forEach(files::add);
        results.logs().forEach(log -> files.add(log.file()));
        return files;
    }

    private static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputException taken(Path path) {
        return new InputException(path + " is in the way of the results, and not Lockstep's: choose another -o");
    }
}
