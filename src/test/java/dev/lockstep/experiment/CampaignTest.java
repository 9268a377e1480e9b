package dev.lockstep.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.plan.ExperimentFile;
import dev.lockstep.experiment.plan.FileResolver;
import dev.lockstep.experiment.run.CompletedRun;
import dev.lockstep.experiment.run.RunJournal;
import dev.lockstep.experiment.run.RunSpec;
import dev.lockstep.experiment.run.Runner;
import dev.lockstep.experiment.table.CaseResult;
import dev.lockstep.experiment.table.ExperimentResults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CampaignTest {
    private static final String GRID = "network: [ring:4, ring:5]\ncollective: aas\ngenerations: 1\nseeds: 3\n";

    @TempDir
    Path folder;

    private final List<RunSpec> made = new CopyOnWriteArrayList<>();
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private AtomicBoolean stopped = new AtomicBoolean();

    @Test
    void aStoppedCampaignResumesWithoutRepeatingOrLosingARun() throws IOException {
        AtomicBoolean stop = stopped;
        assertThat(run(GRID, spec -> {
                    stop.compareAndSet(false, made.size() == 4);
                    return stop.get();
                }))
                .isFalse();
        assertThat(made).hasSize(4);
        assertThat(directory().names()).isEmpty();
        stopped = new AtomicBoolean();

        assertThat(run(GRID, spec -> false)).isTrue();
        assertThat(notes).containsExactly("resuming: 4 of 6 runs are finished");
        assertThat(made).hasSize(6).doesNotHaveDuplicates();
        assertThat(directory().read("mine").rows()).flatMap(CaseResult::runs).hasSize(6);
        assertThat(directory().folder().resolve(".journal")).doesNotExist();
    }

    @Test
    void aFailingCellIsReportedAndTheRestIsWrittenAndKept() throws IOException {
        assertThat(run(GRID, spec -> spec.options().get(CaseKey.NETWORK).equals("ring:4")))
                .isFalse();
        ExperimentResults results = directory().read("mine");
        assertThat(results.rows()).map(CaseResult::optimal).containsExactly(false, true);
        assertThat(directory().folder().resolve("mine/README.md"))
                .content()
                .contains("3 runs of ring:4 aas failed: planted");

        assertThat(run(GRID, spec -> false)).isTrue();
        assertThat(made).hasSize(6).doesNotHaveDuplicates();
    }

    @Test
    void aRunIsMadeAgainIfItsBudgetHasChangedOrItsEntryIsDamaged() throws IOException {
        run(GRID, spec -> made.size() == 2);
        try (Stream<Path> entries = Files.list(directory().folder().resolve(".journal"))) {
            Files.writeString(
                    entries.filter(file -> file.toString().endsWith(".run"))
                            .findAny()
                            .orElseThrow(),
                    "{\"run");
        }
        run(GRID.replace("generations: 1", "generations: [1, 2]"), spec -> false);
        assertThat(made).hasSize(2 + 1 + 4 + 6);
    }

    @Test
    void aPlacedCaseHasABoundForEveryPlacement() throws IOException {
        run(
                "network: hypercube:4\ncollective: [halo:4x4, 'broadcast+allgather@block:4']\nroot: 3\nplace: [off, on]\ngenerations: 0",
                spec -> false);
        assertThat(directory().read("mine").rows())
                .map(CaseResult::bound)
                .startsWith(2L, 1L)
                .hasSize(4);
        ResultsAudit audit = new ResultsAudit(directory(), new FileResolver(List.of()));
        audit.check("mine");
        assertThat(audit.finish().faults()).isEmpty();
    }

    @Test
    void everyMethodShowsTheBestBoundThatAnyHasProved() throws IOException {
        run("network: levi\ncollective: aas\nrouting: minimal\ngenerations: 3\nmethod: [greedy, local]", spec -> false);
        assertThat(directory().read("mine").rows()).map(CaseResult::bound).containsExactly(28L, 28L);
        ResultsAudit audit = new ResultsAudit(directory(), new FileResolver(List.of()));
        audit.check("mine");
        assertThat(audit.finish()).isEqualTo(new ResultsAudit.AuditSummary(true, 2, 0, 0, List.of()));
    }

    private ResultsDirectory directory() {
        return new ResultsDirectory(folder.resolve("results"));
    }

    private boolean run(String definition, Predicate<RunSpec> fails) throws IOException {
        Path file = Files.writeString(folder.resolve("mine.yaml"), definition);
        Experiment experiment = ExperimentFile.read(file, new FileResolver(List.of()), notes::add);
        try (RunJournal journal = RunJournal.open(directory().folder())) {
            return new Campaign(directory(), journal, new Faulty(fails), new Listener())
                    .run(List.of(experiment), false);
        }
    }

    private final class Faulty implements Runner {
        private final Predicate<RunSpec> fails;

        Faulty(Predicate<RunSpec> fails) {
            this.fails = fails;
        }

        @Override
        public int slots() {
            return 1;
        }

        @Override
        public CompletedRun run(RunSpec spec) {
            if (fails.test(spec)) {
                throw new IllegalStateException("planted");
            }
            made.add(spec);
            return spec.run();
        }
    }

    private final class Listener implements Campaign.CampaignListener {
        @Override
        public void note(String line) {
            notes.add(line);
        }

        @Override
        public void progressed(Experiment experiment, int runs) {}

        @Override
        public void finished(ExperimentResults results) {}

        @Override
        public boolean cancelled() {
            return stopped.get();
        }
    }
}
