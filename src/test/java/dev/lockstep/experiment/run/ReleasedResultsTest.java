package dev.lockstep.experiment.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.experiment.ResultsAudit;
import dev.lockstep.experiment.ResultsDirectory;
import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.experiment.plan.CaseOptions;
import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.plan.ExperimentFile;
import dev.lockstep.experiment.plan.FileResolver;
import dev.lockstep.experiment.table.ExperimentResults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Reads a results directory that Lockstep 1.0.0 wrote. The last case of its experiment cannot succeed, so the campaign
 * left its journal, which is stored here as {@code journal} because Git ignores {@code .journal}.
 */
class ReleasedResultsTest {
    private static final Path FIXTURE = Path.of("src/test/resources/results/1.0.0");
    private static final FileResolver NO_FOLDERS = new FileResolver(List.of());

    @TempDir
    Path folder;

    private final Experiment experiment = ExperimentFile.read(FIXTURE.resolve("small.yaml"), NO_FOLDERS, note -> {});

    @BeforeEach
    void copyTheFixture() throws IOException {
        PathUtils.copyDirectory(FIXTURE, folder);
        Files.move(folder.resolve("journal"), folder.resolve(".journal"));
    }

    @Test
    void itPassesTheCheck() {
        ResultsAudit audit = new ResultsAudit(new ResultsDirectory(folder), NO_FOLDERS);
        audit.check("small");

        assertThat(audit.finish()).isEqualTo(new ResultsAudit.AuditSummary(true, 3, 0, 0, List.of()));
        assertThat(audit.earlierLayouts()).containsExactly("small");
    }

    @Test
    void itsRunsAreWrittenBackUnchanged() {
        ExperimentResults.read(folder.resolve("small")).write(folder);

        assertThat(folder.resolve("runs.jsonl")).hasSameTextualContentAs(FIXTURE.resolve("small/runs.jsonl"));
    }

    @Test
    void itsJournalHoldsEveryRunThatSucceeded() throws IOException {
        // A key includes the version, which classes outside a jar do not have.
        for (RunSpec spec : specs()) {
            Path entry = folder.resolve(".journal/" + spec.key("1.0.0") + ".run");
            if (Files.exists(entry)) {
                Files.move(entry, entry.resolveSibling(spec.key() + ".run"));
            }
        }

        try (RunJournal journal = RunJournal.open(folder)) {
            assertThat(specs())
                    .map(spec -> journal.find(spec).isPresent())
                    .containsExactly(true, true, true, true, false);
        }
    }

    @Test
    void eachLaterSettingMakesAnotherRun() {
        RunSpec spec = specs().get(0);
        CaseOptions options = spec.options();
        List<RunSpec> variants =
                new ArrayList<>(List.of(spec, new RunSpec(spec.problem(), options, spec.seed(), spec.keep(), true)));
        Stream.of(
                        options.with(CaseKey.POPULATION, "4"),
                        options.with(CaseKey.POPULATION, "5"),
                        options.with(CaseKey.CROSSOVER_RATE, "0.5"),
                        options.with(CaseKey.MUTATION_RATE, "0.5"),
                        options.without(CaseKey.TIME).with(CaseKey.CPU_TIME, options.get(CaseKey.TIME)))
                .forEach(
                        changed -> variants.add(new RunSpec(spec.problem(), changed, spec.seed(), spec.keep(), false)));

        assertThat(variants).map(RunSpec::key).doesNotHaveDuplicates();
    }

    private List<RunSpec> specs() {
        return experiment.cases().stream()
                .flatMap(one -> one.seeds().stream().map(seed -> RunSpec.of(experiment, one, seed)))
                .toList();
    }
}
