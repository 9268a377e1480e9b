package dev.lockstep.experiment;

import dev.lockstep.experiment.plan.Checkout;
import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.plan.ExperimentFile;
import dev.lockstep.experiment.plan.PublishedResult;
import dev.lockstep.experiment.plan.PublishedResultsFile;
import dev.lockstep.format.InputFile;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The experiments that the user asked for.
 *
 * @param typed names and files; none for all that the checkout ships
 */
public record ExperimentSelection(Checkout checkout, List<String> typed) {
    /** Reads them all, with the user's files of figures, so that any mistake shows before the first run. */
    public List<Experiment> read(List<Path> published, Consumer<String> notes) {
        Map<String, Path> byName = new HashMap<>();
        List<Path> files = files();
        for (Path file : files) {
            Path other = byName.put(Names.fold(ExperimentFile.name(file)), file);
            if (other != null) {
                throw new InputException(other + " and " + file + " would share a folder of results: rename one");
            }
        }
        List<Experiment> experiments = files.stream()
                .map(file -> ExperimentFile.read(file, checkout.folders(), notes))
                .toList();
        Set<String> subjects = experiments.stream()
                .flatMap(experiment -> experiment.cases().stream())
                .map(one -> one.identity().subject())
                .collect(Collectors.toSet());
        List<PublishedResult> figures = published.stream()
                .flatMap(
                        file -> PublishedResultsFile.read(file, checkout.folders(), subjects::contains, notes).stream())
                .toList();
        return experiments.stream().map(experiment -> experiment.with(figures)).toList();
    }

    /** The checkout's own folder for its own experiments, and one here for any other. Quick trials have their own. */
    public ResultsDirectory defaultDirectory(boolean quick) {
        boolean shipped = typed.stream().allMatch(checkout::ships);
        return new ResultsDirectory(
                (shipped ? checkout.top() : Path.of("")).resolve(quick ? "results-quick" : "results"));
    }

    /** Those to check, which need results and no definition. */
    public List<String> namesIn(ResultsDirectory directory) {
        List<String> present = directory.names();
        if (present.isEmpty()) {
            throw new InputException(
                    directory.folder() + " holds no results: run reproduce first, or name the folder with -o");
        }
        List<String> names = typed.stream()
                .map(one -> ExperimentFile.name(InputFile.path(one)))
                .distinct()
                .toList();
        for (String name : names) {
            if (!present.contains(name)) {
                throw Names.unknown("experiment", name, present)
                        .at(directory.folder().toString());
            }
        }
        return names.isEmpty() ? present : names;
    }

    private List<Path> files() {
        return typed.isEmpty()
                ? checkout.experiments()
                : typed.stream().map(checkout::experiment).distinct().toList();
    }
}
