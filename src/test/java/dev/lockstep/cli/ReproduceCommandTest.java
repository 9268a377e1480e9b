package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReproduceCommandTest {
    private static final String RINGS = "network: [ring:4, ring:6]\ncollective: alltoall\ngenerations: 2\nseeds: 2\n";

    @TempDir
    Path folder;

    private Path out;

    @BeforeEach
    void nameTheResults() {
        out = folder.resolve("new").resolve("out");
    }

    @Test
    void anExperimentBecomesTablesWhoseSchedulesValidate() throws IOException {
        CommandRun run = reproduce("--json", write("mine.yaml", RINGS + "flits: [4, 64]"))
                .exits(0);
        assertThat(run.json().at("/experiments/0/optimal").asInt()).isEqualTo(2);
        assertThat(run.err()).isEmpty();
        assertThat(out.resolve("mine").toFile().list())
                .containsExactlyInAnyOrder(
                        "README.md",
                        "runs.jsonl",
                        "schedules",
                        "steps.csv",
                        "steps.tex",
                        "cycles.csv",
                        "cycles.tex",
                        "speed-up.svg",
                        "speed-up.pdf");
        assertThat(out.resolve("README.md"))
                .content()
                .contains("| [mine](mine/README.md) | mine | 2 | 2 | 2 seeds of 2 generations |");
        CommandRun.of("validate", out.resolve("mine/schedules/ring-6-alltoall.json"))
                .exits(0);
        assertThat(reproduce("--check").exits(0).out()).contains("2 schedules validated");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            mine/schedules/ring-4-alltoall.json # "path": [0, 1]} # "path": [0, 2]} # invalid
            mine/schedules/ring-4-alltoall.json # "steps": [      # "steps": [[],   # its length is 3, and the table has 2
            mine/schedules/ring-4-alltoall.json # "version"       # "version        # not valid JSON
            mine/runs.jsonl # "steps":5       # "steps":4       # its length is 5, and the table has 4
            mine/runs.jsonl # "bound":5,"arg  # "bound":6,"arg  # nothing proves the table's bound of 6
            mine/runs.jsonl # "cycles":       # "cycles":1      # cycles
            mine/runs.jsonl # "evolved":      # "evolved":1     # simulated times
            mine/runs.jsonl # ring:6          # ring:7          # not made for ring:7
            mine/runs.jsonl # "runs":         # "rums":         # runs.jsonl:2: this is not what Lockstep wrote
            mine/runs.jsonl # "quick":false,  # ''              # runs.jsonl:1: this is not what Lockstep wrote
            mine/runs.jsonl # "seed":2,       # ''              # runs.jsonl:2: this is not what Lockstep wrote
            mine/steps.csv  # ,5,yes          # ,4,yes          # steps.csv:3: this is not what the runs give
            mine/steps.tex  # 5 & yes         # 4 & yes         # steps.tex:
            mine/README.md  # 2/2             # 1/2             # README.md:
            README.md       # 2 of 2          # 3 of 2          # README.md:
            """)
    void checkFindsAnyChange(String name, String before, String after, String fault) throws IOException {
        reproduce("", write("mine.yaml", RINGS + "flits: 4")).exits(0);
        Path file = out.resolve(name);
        assertThat(file).content().contains(before);
        Files.writeString(file, Files.readString(file).replace(before, after));
        assertThat(reproduce("--check").exits(1).out()).contains(fault);
    }

    @Test
    void checkFindsAScheduleThatIsMissingOrForAnotherCase() throws IOException {
        reproduce("", write("mine.yaml", RINGS)).exits(0);
        Path schedules = out.resolve("mine/schedules");
        Files.move(
                schedules.resolve("ring-4-alltoall.json"),
                schedules.resolve("ring-6-alltoall.json"),
                StandardCopyOption.REPLACE_EXISTING);
        assertThat(reproduce("--check").exits(1).out())
                .contains("no such file", "it is no schedule for ring:6", "2 faults");
    }

    @Test
    void aScheduleTooLargeToKeepLeavesTheCommandThatRemakesIt() throws IOException {
        Path file = write(
                "mine.yaml",
                "network: mesh:3x3\ncollective: aas\nfail-link: 0-1\nports: 2\ngenerations: 2\nseeds: [7]\n");
        reproduce("", file).exits(0);
        String kept = InputFile.text(out.resolve("mine/schedules/mesh-3x3-aas.json"));
        reproduce("", write("mine.yaml", Files.readString(file) + "keep: 10")).exits(0);
        assertThat(out.resolve("mine/schedules")).isEmptyDirectory();
        assertThat(reproduce("--check").exits(0).out()).contains("not rechecked: the length of 1 row");

        String command = Files.readAllLines(out.resolve("mine/README.md")).stream()
                .filter(line -> line.startsWith("    lockstep "))
                .findFirst()
                .orElseThrow();
        CommandRun.of(command.replace("lockstep", "").replace("schedule.json.gz", ""), folder.resolve("again.json"))
                .exits(0);
        assertThat(folder.resolve("again.json")).content().isEqualTo(kept);
    }

    @Test
    void aRerunTouchesOnlyItsOwnFilesAndTheIndex() throws IOException {
        reproduce("", write("mine.yaml", RINGS), write("other.yaml", RINGS)).exits(0);
        String other = Files.readString(out.resolve("other/runs.jsonl"));
        Path remark = Files.writeString(out.resolve("mine/remarks.csv"), "mine");
        reproduce("", write("mine.yaml", RINGS.replace("ring:6", "ring:5"))).exits(0);
        assertThat(out.resolve("other/runs.jsonl")).hasContent(other);
        assertThat(remark).exists();
        assertThat(out.resolve("mine/schedules").toFile().list())
                .containsExactlyInAnyOrder("ring-4-alltoall.json", "ring-5-alltoall.json");
        assertThat(reproduce("--check").exits(0).out()).contains("4 schedules");
    }

    @Test
    void theTablesShowTheGeneticSettingsAndTheKindOfBudget() throws IOException {
        reproduce(
                        "",
                        write(
                                "mine.yaml",
                                "network: mesh:2\ncollective: aas\npopulation: [4, 8]\nmutation-rate: 0.25\ncpu-time: 2s"))
                .exits(0);

        assertThat(out.resolve("mine/README.md"))
                .content()
                .contains(
                        "| collective | population |",
                        "| mesh:2 | aas | 8 |",
                        "mutation-rate 0.25",
                        "| 2 s CPU time |");
        assertThat(out.resolve("mine/steps.csv")).content().contains("--population 8 --mutation-rate 0.25 --time 2s");
        reproduce("--check").exits(0);
    }

    @Test
    void eachRunHasItsLogForAsLongAsTheExperimentAsksForLogs() throws IOException {
        Path mine = write("mine.yaml", RINGS + "log: true");
        Path logs = out.resolve("mine/logs");
        reproduce("", mine).exits(0);
        reproduce("--tables", mine).exits(0);

        assertThat(logs.toFile().list())
                .containsExactlyInAnyOrder(
                        "ring-4-alltoall-seed-1.csv",
                        "ring-4-alltoall-seed-2.csv",
                        "ring-6-alltoall-seed-1.csv",
                        "ring-6-alltoall-seed-2.csv");
        assertThat(logs.resolve("ring-6-alltoall-seed-2.csv")).content().startsWith("generation,seconds,best,");
        reproduce("--check").exits(0);

        Files.move(logs.resolve("ring-4-alltoall-seed-1.csv"), logs.resolve("own.csv"));
        assertThat(reproduce("--check").exits(1).out()).contains("seed-1.csv: the log is missing");

        reproduce("", write("mine.yaml", RINGS)).exits(0);
        assertThat(logs.toFile().list()).containsExactly("own.csv");
    }

    @Test
    void aUsersFiguresAreComparedWithKeptRuns() throws IOException {
        Path mine = write("mine.yaml", RINGS);
        reproduce("", mine).exits(0);
        Path paper = write("paper.csv", "network,collective,steps,source\nring:4,AAS,2,Paper\nring:6,AAS,6,Paper\n");
        assertThat(reproduce("--tables --published", paper, mine).exits(0).out())
                .contains("Against Paper: better in 1, matched in 1 of 2 rows.");
        assertThat(out.resolve("mine/README.md")).content().contains("| ring:6 | alltoall | 5 | 5 | 6 (better) |");
        reproduce("--check").exits(0);
    }

    @Test
    void aMistakeInAnyFileComesBeforeTheFirstRun() throws IOException {
        assertThat(reproduce("", write("good.yaml", RINGS), write("bad.yaml", RINGS + "ports: none"))
                        .refusal())
                .contains("bad.yaml:5:8: ports");
        assertThat(reproduce("tdn").refusal()).contains("did you mean 'tdm'?");
        assertThat(reproduce("--check").refusal()).contains("holds no results");
        assertThat(out).doesNotExist();
    }

    @Test
    void filesThatAreNotOursAreNeverReplaced() throws IOException {
        Path mine = write("mine.yaml", RINGS);
        Path page =
                Files.writeString(Files.createDirectories(out.resolve("mine")).resolve("README.md"), "# Mine");
        assertThat(reproduce("", mine).refusal()).contains("is in the way");
        Files.move(page, out.resolve("README.md"));
        assertThat(reproduce("", mine).refusal()).contains("README.md is in the way");
        assertThat(out.resolve("README.md")).hasContent("# Mine");
    }

    @Test
    void aQuickCheckFillsAnEmptyFolderFromTheShippedExperiments() {
        assertThat(reproduce("dgx1 --quick --check").exits(0).out()).contains("4 schedules validated");
        assertThat(out.resolve("dgx1/runs.jsonl"))
                .content()
                .doesNotContain(Path.of("").toAbsolutePath().toString());
    }

    private CommandRun reproduce(String words, Object... more) {
        Object[] arguments = ArrayUtils.addAll(more, "-o", out);
        return CommandRun.of("reproduce --threads 1 " + words, arguments);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
