package dev.lockstep.experiment.plan;

import dev.lockstep.experiment.plan.Experiment.ExperimentMetadata;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.simulate.SimulationOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Reads an experiment's YAML file. Every mistake is refused with its line and column. */
public final class ExperimentFile {
    private static final List<String> CASE_KEYS = joined(ParameterGrid.KEYS, "models");
    private static final List<String> FILE_KEYS = joined(
            CASE_KEYS,
            "cases",
            "title",
            "about",
            "published",
            "claims",
            "keep",
            "log",
            "sample",
            "sample-seed",
            "quick",
            "textbook");

    private final ParameterGrid top;

    private ExperimentFile(YamlNode root) {
        Map<String, YamlNode> members = root.members(FILE_KEYS);
        top = new ParameterGrid(root, members, members);
    }

    public static Experiment read(Path file, FileResolver folders, Consumer<String> notes) {
        ExperimentFile reader = new ExperimentFile(YamlNode.read(file));
        String name = name(file);
        int quickRows = reader.member("quick")
                .map(value -> value.number("quick", 1, Integer.MAX_VALUE))
                .orElse(Integer.MAX_VALUE);
        int keep = reader.number("keep", Integer.MAX_VALUE).orElse(Integer.MAX_VALUE);
        FileResolver near = folders.beside(file);
        List<ExperimentCase> cases = reader.cases(near, notes);
        boolean inSteps = cases.stream().anyMatch(one -> !one.identity().model().isTimed());
        return new Experiment(
                reader.metadata(name, inSteps), cases, reader.figures(cases, near, notes), keep, quickRows);
    }

    /** It names the experiment's folder among the results. */
    public static String name(Path file) {
        String name = FilenameUtils.removeExtension(String.valueOf(file.getFileName()));
        if (name.isEmpty() || name.startsWith(".")) {
            throw new InputException(file + " names its results: rename it so that it does not begin with a dot");
        }
        return name;
    }

    private ExperimentMetadata metadata(String name, boolean inSteps) {
        return new ExperimentMetadata(
                name,
                member("title").map(YamlNode::text).orElse(name),
                member("about").map(YamlNode::text).orElse(""),
                items("claims").map(ExperimentFile::claim).distinct().toList(),
                items("flits")
                        .filter(item -> inSteps)
                        .map(item -> item.number("flits", 1, RouterConfig.MAX_FLITS))
                        .distinct()
                        .sorted()
                        .toList(),
                inSteps ? number("startup", SimulationOptions.MAX_COST).orElse(0) : 0,
                isOn("log"),
                member("sample").isPresent(),
                isOn("textbook"));
    }

    private static PublishedClaim claim(YamlNode item) {
        String typed = item.text();
        return item.within(() -> Names.parse(PublishedClaim.class, "claim", typed));
    }

    private List<ExperimentCase> cases(FileResolver folders, Consumer<String> notes) {
        CaseListBuilder cases = new CaseListBuilder(folders, member("flits").isPresent(), notes);
        List<CaseOptions> drawn = sample();
        for (ParameterGrid grid : top.split("cases", CASE_KEYS)) {
            for (ParameterGrid model : grid.split("models", ParameterGrid.KEYS)) {
                drawn.forEach(problem -> cases.add(model, problem));
            }
        }
        return cases.all();
    }

    /** Without a sample, one problem that states nothing. */
    private List<CaseOptions> sample() {
        long seed = number("sample-seed", Integer.MAX_VALUE).orElse(1);
        return member("sample")
                .map(size -> ProblemSample.draw(size.number("sample", 1, ProblemSample.MAX_SIZE), seed))
                .orElse(List.of(CaseOptions.NONE));
    }

    private boolean isOn(String key) {
        return member(key).map(value -> value.yesOrNo(key)).orElse(false);
    }

    private List<PublishedResult> figures(List<ExperimentCase> cases, FileResolver folders, Consumer<String> notes) {
        Set<String> subjects =
                cases.stream().map(one -> one.identity().subject()).collect(Collectors.toSet());
        List<PublishedResult> figures = new ArrayList<>();
        for (YamlNode item : items("published").toList()) {
            String typed = item.text();
            figures.addAll(item.within(
                    () -> PublishedResultsFile.read(folders.file(typed), folders, subjects::contains, notes)));
        }
        return figures;
    }

    private Optional<YamlNode> member(String key) {
        return Optional.ofNullable(top.members().get(key));
    }

    private Stream<YamlNode> items(String key) {
        return member(key).stream().flatMap(value -> value.items().stream());
    }

    private Optional<Integer> number(String key, int max) {
        return member(key).map(value -> value.number(key, 0, max));
    }

    private static List<String> joined(List<String> some, String... more) {
        return Stream.concat(some.stream(), Stream.of(more)).toList();
    }
}
