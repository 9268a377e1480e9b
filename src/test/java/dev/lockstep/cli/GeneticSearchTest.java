package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.Jvm;
import dev.lockstep.Lockstep;
import dev.lockstep.Problem;
import dev.lockstep.SearchOptions;
import dev.lockstep.experiment.table.ExperimentResults;
import dev.lockstep.format.Csv;
import dev.lockstep.format.Csv.CsvRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The genetic settings, the log and CPU budgets, from the user's input through a real search. */
class GeneticSearchTest {
    /** It has no symmetry, and a few generations do not reach its bound. */
    private static final String NETWORK = "random:32,3";

    private static final int GENERATION = 0;
    private static final int BEST = 2;
    private static final int MEAN = 3;
    private static final int DISTINCT = 4;
    private static final int STEPS = 5;
    private static final int BOUND = 7;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"memetic", "classic"})
    void theLogHasARowForEachGenerationOfThePopulation(String method) {
        Path log = folder.resolve("log.csv");
        String line = "evolve " + NETWORK + " aas --generations 4 --population 3 --json --method " + method;

        JsonNode result = CommandRun.of(line, "--log", log, "-o", folder.resolve("schedule.json"))
                .exits(0)
                .json();

        assertThat(column(log, GENERATION)).containsExactly(1.0, 2.0, 3.0, 4.0);
        assertThat(column(log, DISTINCT))
                .allSatisfy(distinct -> assertThat(distinct).isBetween(1.0, 3.0));
        for (int row = 0; row < 4; row++) {
            assertThat(column(log, BEST).get(row))
                    .isLessThanOrEqualTo(column(log, MEAN).get(row));
            assertThat(column(log, STEPS).get(row))
                    .isGreaterThanOrEqualTo(result.get("steps").asDouble());
            assertThat(column(log, BOUND).get(row))
                    .isLessThanOrEqualTo(result.get("lowerBound").asDouble());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"memetic", "classic"})
    void eachSettingChangesTheCourseOfTheSearch(String method) {
        List<Double> plain = means(method, "--population 4 --crossover-rate 0 --mutation-rate 0.5");

        assertThat(means(method, "--population 4 --crossover-rate 0 --mutation-rate 0.5"))
                .isEqualTo(plain);
        assertThat(means(method, "--population 6 --crossover-rate 0 --mutation-rate 0.5"))
                .isNotEqualTo(plain);
        assertThat(means(method, "--population 4 --crossover-rate 1 --mutation-rate 0.5"))
                .isNotEqualTo(plain);
        assertThat(means(method, "--population 4 --crossover-rate 0 --mutation-rate 1"))
                .isNotEqualTo(plain);
    }

    @Test
    void theCommandTheFacadeAndAnExperimentMakeTheSameSearch() throws IOException {
        List<Double> command = means("memetic", "--population 3 --crossover-rate 0.75 --mutation-rate 0.25");
        Path log = folder.resolve("facade.csv");
        SearchOptions options = new SearchOptions()
                .generations(4)
                .population(3)
                .crossoverRate(0.75)
                .mutationRate(0.25)
                .log(log);

        Lockstep.evolve(Problem.of(NETWORK, "aas"), options);
        Path results =
                reproduce("generations: 4\npopulation: 3\ncrossover-rate: 0.75\nmutation-rate: 0.25\nlog: true", 1);

        assertThat(command).hasSize(4);
        assertThat(column(log, MEAN)).isEqualTo(command);
        assertThat(column(results.resolve("logs/random-32-3-aas-seed-1.csv"), MEAN))
                .isEqualTo(command);
    }

    @Test
    void aRunGetsItsCpuTimeThoughItSharesItsCore() throws IOException {
        int runs = 3 * Runtime.getRuntime().availableProcessors();

        Path results = reproduce("method: classic\ncpu-time: 400ms\nseeds: " + runs, runs);

        assertThat(ExperimentResults.read(results).rows().get(0).runs())
                .hasSize(runs)
                .allSatisfy(run -> assertThat(run.cpuSeconds()).isGreaterThan(0.35));
    }

    @Test
    @Timeout(120)
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no SIGTERM")
    void theLogGrowsDuringTheRunAndIsCompleteAfterASignal() throws IOException, InterruptedException {
        Path log = folder.resolve("log.csv");
        String line = " evolve " + NETWORK + " aas --time 1m --threads 1 --json --log";
        Process search = Jvm.start(CommandRun.words(Main.class.getName() + line, log));
        try {
            while (search.isAlive()
                    && !(Files.exists(log) && Files.readAllLines(log).size() > 2)) {
                Thread.sleep(50);
            }
            search.toHandle().destroy();
            String out = new String(search.getInputStream().readAllBytes(), UTF_8);
            JsonNode result = new CommandRun(search.waitFor(), out, "").exits(0).json();

            assertThat(result.get("interrupted").asBoolean()).isTrue();
            assertThat(column(log, GENERATION))
                    .isNotEmpty()
                    .isEqualTo(
                            IntStream.rangeClosed(1, result.get("generations").asInt())
                                    .asDoubleStream()
                                    .boxed()
                                    .toList());
            assertThat(log).content().endsWith("\n");
        } finally {
            search.destroyForcibly();
        }
    }

    private List<Double> means(String method, String flags) {
        Path log = folder.resolve("log.csv");
        CommandRun.of("evolve " + NETWORK + " aas --generations 4 --method " + method + " " + flags + " --log", log)
                .exits(0);
        return column(log, MEAN);
    }

    /** Returns the experiment's folder among the results. */
    private Path reproduce(String keys, int threads) throws IOException {
        Path file =
                Files.writeString(folder.resolve("mine.yaml"), "network: " + NETWORK + "\ncollective: aas\n" + keys);
        CommandRun.of("reproduce --threads " + threads, file, "-o", folder.resolve("results"))
                .exits(0);
        return folder.resolve("results/mine");
    }

    private static List<Double> column(Path log, int column) {
        List<CsvRow> rows = Csv.read(log);
        return rows.stream()
                .skip(1)
                .map(row -> Double.valueOf(row.cell(column)))
                .toList();
    }
}
