package dev.lockstep.experiment.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import dev.lockstep.search.GeneticSettings;
import dev.lockstep.search.Settings.Budget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentFileTest {
    private static final String RING = "network: ring:4\ncollective: alltoall\n";

    @TempDir
    Path folder;

    private final List<String> notes = new ArrayList<>();

    @Test
    void listsAreCrossedAndInnerKeysWin() throws IOException {
        Experiment experiment = read("""
                collectives: [oab, aas]
                time: 2s
                seeds: 3
                models: [{ports: 1}, {switching: tdm}]
                cases:
                  - network: ring:4
                  - {network: ring:5, collective: aab, generations: 7, seeds: [9, 4], model: {duplex: half}}
                """);
        assertThat(titles(experiment))
                .containsExactly(
                        "ring:4 oab, ports 1, time 2s",
                        "ring:4 aas, ports 1, time 2s",
                        "ring:4 oab, switching tdm, time 2s",
                        "ring:4 aas, switching tdm, time 2s",
                        "ring:5 aab, duplex half, generations 7");
        assertThat(experiment.cases().get(0).seeds()).containsExactly(1L, 2L, 3L);
        assertThat(experiment.cases().get(4).seeds()).containsExactly(9L, 4L);
    }

    @Test
    void commasInASpecNeedNoQuotes() throws IOException {
        assertThat(titles(read("network: [kautz:2,2, clos:2,2,2+links:2, ring:4]\ncollective: oab")))
                .containsExactly("kautz:2,2 oab", "clos:2,2,2+links:2 oab", "ring:4 oab");
    }

    @Test
    void aListOfSendersIsOneGroupAndAListOfListsIsSeveral() throws IOException {
        assertThat(titles(read(RING + "senders: [0, 1]\nreceivers: [[2], [2, 3]]")))
                .containsExactly(
                        "ring:4 alltoall, senders 0,1, receivers 2", "ring:4 alltoall, senders 0,1, receivers 2,3");
    }

    @Test
    void rootsGoToTheCollectivesThatHaveOne() throws IOException {
        assertThat(titles(read("network: ring:4\ncollective: [oab, aab]\nroot: [0, 2]")))
                .containsExactly("ring:4 oab, root 0", "ring:4 oab, root 2", "ring:4 aab");
    }

    @Test
    void geneticSettingsGoToTheMethodsThatHaveThem() throws IOException {
        Experiment experiment = read(
                RING
                        + "method: [classic, no-crossover, greedy]\npopulation: 6\ncrossover-rate: [0.25, 75%]\nmutation-rate: 1");

        assertThat(titles(experiment))
                .containsExactly(
                        "ring:4 alltoall, method classic, population 6, crossover-rate 0.25, mutation-rate 1",
                        "ring:4 alltoall, method classic, population 6, crossover-rate 75%, mutation-rate 1",
                        "ring:4 alltoall, method no-crossover, population 6, mutation-rate 1",
                        "ring:4 alltoall, method greedy");
        assertThat(experiment.cases().get(1).options().settings(1).genetic())
                .isEqualTo(new GeneticSettings(6, 0.75, 1.0));
    }

    @Test
    void cpuTimeIsABudgetInPlaceOfTime() throws IOException {
        Experiment experiment = read(RING + "cpu-time: 2s\ncases: [{label: a}, {time: 3s}]");

        assertThat(experiment.cases())
                .map(one -> one.options().budget())
                .containsExactly(
                        new Budget(Duration.ofSeconds(2), true, Long.MAX_VALUE, 0),
                        new Budget(Duration.ofSeconds(3), false, Long.MAX_VALUE, 0));
        assertThat(titles(experiment.quick()))
                .containsExactly("ring:4 alltoall, a, cpu-time 100ms", "ring:4 alltoall, time 100ms");
        assertThat(experiment.cases().get(0).options().command(1)).contains("alltoall --time 2s --seed 1 --threads 1");
    }

    @Test
    void eachFailureStandsForItsSymmetricClass() throws IOException {
        assertThat(titles(read("network: octagon\ncollective: aas\nfail-link: [none, each, [0-1, 2-3]]")))
                .containsExactly(
                        "octagon aas",
                        "octagon aas, fail-link 0-1",
                        "octagon aas, fail-link 0-4",
                        "octagon aas, fail-link 0-1 and 2-3");
    }

    @Test
    void aFailureThatSplitsTheNetworkIsLeftOutWithANote() throws IOException {
        assertThat(titles(read("network: mesh:3\ncollective: aas\nfail-node: each")))
                .containsExactly("mesh:3 aas, fail-node 0");
        assertThat(notes).containsExactly("left out mesh:3 aas, fail-node 1, which has no schedule");
    }

    @Test
    void filesAreFoundBesideTheExperiment() throws IOException {
        Files.writeString(folder.resolve("my net.edges"), "a b\nb c\n");
        Files.writeString(folder.resolve("traffic.csv"), "a,c,2\n");
        ExperimentCase only = read("network: my net.edges+links:2\ncollective: pairs:traffic.csv")
                .cases()
                .get(0);
        assertThat(only.identity().terminals()).isEqualTo(3);
        assertThat(only.problem()).doesNotContain(folder.toString());
        assertThat(only.options().command(5))
                .startsWith("lockstep evolve 'my net.edges+links:2' pairs:traffic.csv --seed 5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            seedz: 3                 | 3:1  | did you mean 'seeds'?
            networks: ring:5         | 3:1  | 'network' stands twice
            seeds: many              | 3:8  | whole number
            ports: [1, 0]            | 3:12 | ports
            method: [local, clasic]  | 3:17 | did you mean 'classic'?
            time: soon               | 3:7  | no length of time
            time:                    | 3:6  | the value is missing
            population: [8, 1]       | 3:17 | population must be
            mutation-rate: 1.5       | 3:16 | from 0 to 1
            cpu-time: soon           | 3:11 | no length of time
            log: run.csv             | 3:6  | true or false
            cases: {time: 1s, cpu-time: 1s} | 3:29 | keep one of them
            cases: {method: [local, greedy], population: 8} | 3:46 | no genetic algorithm
            cases: {method: no-crossover, crossover-rate: 1} | 3:47 | has no crossover
            routing: []              | 3:10 | the list is empty
            root: 1                  | 3:7  | does not take a root
            senders: 0-9             | 3:10 | '9'
            fail-link: 0-2           | 3:12 | no link
            fail-link: [[0-1, 2-3]]  | 3:13 | no path leads
            cases: [{network: msh:4}] | 3:19 | did you mean 'mesh'?
            cases: [{collective: a}] | 3:22 | unknown collective
            cases: [{title: x}]      | 3:10 | unknown key 'title'
            cases: [ring:4]          | 3:9  | expected keys with values
            models: {switching: tdm, method: classic} | 3:34 | classic
            cases: {senders: 0,1}    | 3:20 | put it in quotes
            claims: bound-met        | 3:9  | unknown claim
            published: absent.csv    | 3:12 | no such file
            ---                      | 3:1  | a second experiment
            ports: [1, 2             | 3:13 | not valid YAML
            models: &a [{label: *a}] | 3:13 | expected one value
            cases: {seeds: 100000, ports: [1, 2]} | 3:8 | may have 100000 runs
            """)
    void aMistakeIsRefusedWithItsPlace(String line, String place, String cause) {
        assertThatThrownBy(() -> read(RING + line))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(folder.resolve("mine.yaml") + ":" + place + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void aFileWithoutANetworkIsRefused() {
        assertThatThrownBy(() -> read("collective: aas")).hasMessageContaining("mine.yaml:1:1: no network is given");
        assertThatThrownBy(() -> read("# nothing\n")).hasMessageContaining("mine.yaml is empty");
    }

    @Test
    void quickKeepsTheSmallCasesOrElseTheSmallest() throws IOException {
        Experiment quick = read("network: [ring:4, ring:16, ring:17]\ncollective: aas\nseeds: 9")
                .quick();
        assertThat(titles(quick)).containsExactly("ring:4 aas, time 100ms", "ring:16 aas, time 100ms");
        assertThat(quick.runs()).isEqualTo(4);
        assertThat(titles(read("network: [ring:30, ring:20]\ncollective: aas\ngenerations: 50")
                        .quick()))
                .containsExactly("ring:20 aas, generations 2");
    }

    @Test
    void figuresAreReadAsSpreadsheetsSaveThemAndGoToTheNearestModel() throws IOException {
        Files.writeString(
                folder.resolve("paper.csv"),
                "\uFEFFTable 2\r\nNetwork;Collective;Ports;Steps;Source\r\ntorus:4;AAS;1;3,0;A\r\nring:4;aas;2;2;B\r\nring:9;aas;;9;C\r\n");
        Experiment experiment = read(RING + "ports: 1\nrouting: minimal\npublished: paper.csv");
        ProblemIdentity row = experiment.cases().get(0).identity();
        assertThat(experiment.figuresOf(row))
                .extracting(figure -> figure.source() + figure.time() + figure.sharesModelWith(row))
                .containsExactly("A3true", "B2false");
        assertThat(notes).hasSize(2).first().asString().contains("skipped 'Table 2'");
        assertThat(notes).last().asString().contains("paper.csv:5: no case is ring:9 aas");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            network,collective,steps/ring:4,aas,2                          | has no column called source
            network,collective,steps,source/ring:4,aas,2,                  | paper.csv:2: the figure has no source
            network,collective,steps,source/ring:4,aas,2.5,A               | paper.csv:2: steps must be
            network,collective,steps,source/kautz:2,2,aas,2,A              | paper.csv:2: the row has more cells
            network,collective,steps,source/ring:4,aas,2,A/torus:4,aas,3,A | paper.csv:3: line 2 has a figure
            """)
    void aDoubtfulFigureIsRefused(String lines, String cause) throws IOException {
        Files.writeString(folder.resolve("paper.csv"), lines.replace('/', '\n'));
        assertThatThrownBy(() -> read(RING + "published: paper.csv")).hasMessageContaining(cause);
    }

    @Test
    void everyShippedExperimentIsFreeOfMistakesAndEveryFigureHasItsCase() {
        Checkout checkout = Checkout.find();
        assertThat(checkout.experiments())
                .isNotEmpty()
                .allSatisfy(file -> assertThat(ExperimentFile.read(file, checkout.folders(), notes::add)
                                .cases())
                        .isNotEmpty());
        assertThat(notes).isEmpty();
    }

    private Experiment read(String text) throws IOException {
        return ExperimentFile.read(
                Files.writeString(folder.resolve("mine.yaml"), text), new FileResolver(List.of()), notes::add);
    }

    private static List<String> titles(Experiment experiment) {
        return experiment.cases().stream().map(one -> one.options().toString()).toList();
    }

    @Test
    void atTheTopFlitsAndStartupAreTheMachineOfTimedCasesOnly() throws IOException {
        Experiment mixed = read(RING + "flits: [4, 8]\nstartup: 5\ncases: [{sync: [timed, barrier]}, {flits: 2}]");
        assertThat(titles(mixed))
                .containsExactly(
                        "ring:4 alltoall, sync timed, flits 4, startup 5",
                        "ring:4 alltoall, sync timed, flits 8, startup 5",
                        "ring:4 alltoall, sync barrier",
                        "ring:4 alltoall, flits 2");
        assertThat(mixed.metadata().flits()).containsExactly(4, 8);
        assertThat(read(RING + "sync: timed\nflits: 4").metadata().flits()).isEmpty();
    }

    @Test
    void sizesFiguresAndOpenChunksTellProblemsApart() throws IOException {
        Experiment experiment = read(
                RING
                        + "size: [1MB, 1GB]\nbandwidth: [1GB/s, 2GB/s]\nstartup: [0, 2us]\nhold-latency: [off, on]\ncases: [{label: open}, {chunks: 1}]");
        assertThat(experiment.cases()).hasSize(32).map(ExperimentCase::identity).doesNotHaveDuplicates();
        assertThat(experiment.cases().get(0).options().command(1))
                .contains("--size 1MB --bandwidth 1GB/s --startup 0 --seed");
        assertThat(experiment.cases().get(1).options().command(1)).contains("--startup 0 --hold-latency --seed");
    }

    @Test
    void aSampleIsSeededSmallAndGivesWayToTheKeysOfTheFile() throws IOException {
        Experiment sample = read("sample: 100");
        assertThat(sample.cases()).hasSize(100).allMatch(one -> one.identity().terminals() <= 16);
        assertThat(titles(read("sample: 100\nquick: 3").quick()))
                .hasSize(3)
                .allMatch(title -> titles(sample).contains(title.replace(", time 100ms", "")));
        assertThat(titles(read("sample: 100\nsample-seed: 2"))).isNotEqualTo(titles(sample));
        assertThat(titles(read("sample: 20\ncollective: allreduce")))
                .allMatch(title -> title.contains(" allreduce, chunks"));
    }
}
