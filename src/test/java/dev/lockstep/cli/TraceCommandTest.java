package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.workflow.trace.GeneratedTrace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceCommandTest {
    /** The header, a communicator, a message and a state for each of 100 + 8 * 48 messages, and a last state. */
    private static final String PERIODIC = new GeneratedTrace(new Random(1))
            .noise(1, 100)
            .pause(2)
            .repeat(
                    8,
                    trace -> trace.exchange(0.05, 1_000, 1)
                            .pause(0.2)
                            .exchange(0.05, 24, 1, 8)
                            .pause(0.8))
            .text();

    @TempDir
    Path folder;

    private CommandRun trace(String text, Object... options) throws IOException {
        return CommandRun.of("trace", ArrayUtils.addFirst(options, Files.writeString(folder.resolve("run.prv"), text)));
    }

    private static byte[] gzipped(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void aTypicalIterationIsCutOutAndTheSignalPlotted() throws IOException {
        Path table = folder.resolve("iteration.csv");
        Path plot = folder.resolve("signal.svg");
        CommandRun run = trace(PERIODIC, "-o", table, "-o", plot).exits(0);
        assertThat(run.out())
                .contains(
                        "16 ranks and 484 messages in 10 ms",
                        "8 iterations",
                        "48 messages with 16,768 bytes between 32 pairs");
        assertThat(Files.readAllLines(table))
                .hasSize(33)
                .startsWith("sender,receiver,bytes", "0,1,1024", "0,8,24", "1,2,1024");
        assertThat(plot).content().contains("<svg");
    }

    @Test
    void aGzippedTraceOfManyBlocksSavedOnWindowsGivesTheSameIteration() throws IOException {
        String padded = "\uFEFF"
                + PERIODIC.replace("\n", "\r\n# " + "padding ".repeat(300) + "\r\n\r\n")
                        .strip();
        JsonNode json = CommandRun.of(
                        "trace --json --threads 3", Files.write(folder.resolve("run.prv.gz"), gzipped(padded)))
                .exits(0)
                .json();
        assertThat(json.get("ranks").asInt()).isEqualTo(16);
        assertThat(json.get("period").asDouble()).isCloseTo(1e-3, withinPercentage(1));
        assertThat(json.get("iterations").asInt()).isEqualTo(8);
        assertThat(json.at("/typical/bytes").asInt()).isEqualTo(16_768);
    }

    @Test
    void aTraceWithoutAUnitCountsMicrosecondsAndItsCollectiveCallsGetANote() throws IOException {
        String calls = "2:1:1:1:1:5:42000050:18446744073709551615:50000002:10\n2:1:1:1:1:9:50000002:0:7:-1\n";
        CommandRun run =
                trace(PERIODIC.replace("_ns", "") + calls.repeat(3), "--json").exits(0);
        assertThat(run.json().get("period").asDouble()).isCloseTo(1, withinPercentage(1));
        assertThat(run.err()).contains("3 collective calls");
    }

    @Test
    void aTraceWithNoPeriodExitsWithOneAndWritesOnlyThePlot() throws IOException {
        Path table = folder.resolve("iteration.csv");
        Path plot = folder.resolve("signal.svg");
        assertThat(trace(new GeneratedTrace(new Random(1)).noise(10, 500).text(), "-o", table, "-o", plot)
                        .exits(1)
                        .out())
                .contains("no period");
        assertThat(table).doesNotExist();
        assertThat(plot).isNotEmptyFile();
        JsonNode silent = trace(new GeneratedTrace(new Random(1)).pause(1).text(), "--json")
                .exits(1)
                .json();
        assertThat(silent.get("period").isNull()).isTrue();
        assertThat(silent.get("ranks").asInt()).isEqualTo(16);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3:1:1:1:1:5:5:2:1:2:1:6:6                | a communication has 15 fields, and this line has 13
            3:1:1:1:1:5:5:2:1:17:1:6:6:8:0           | the header declares no task 17
            3:1:1:1:1:5:5:2:1:2:1:6:6:-8:0           | the size of a message
            3:1:1:1:1:5.5:5:2:1:2:1:6:6:8:0          | field 6 is no whole number
            3:1:1:1:1:99000000:5:2:1:2:1:6:6:8:0     | the time in field 6 is far past
            2:1:1:1:1:5:50000002                     | an event has 6 fields and pairs
            1:1:1:1:1:-5:6:1                         | the time in field 6 is negative
            7:1:1                                    | no record has the type 7
            <html>                                   | field 1 is no whole number
            """)
    void aMalformedRecordIsNamedByItsLine(String record, String message) throws IOException {
        String comments = "# a comment\n".repeat(50_000);
        assertThat(trace(PERIODIC + comments + record + "\n" + comments).refusal())
                .contains("run.prv:50972: " + message);
    }

    @Test
    void aTruncatedTraceIsNamedByItsLastLine() throws IOException {
        String half = PERIODIC.lines().limit(500).collect(Collectors.joining("\n"));
        for (String end : List.of("", "\n")) {
            assertThat(trace(half + end).refusal()).contains("run.prv:500: ", "truncated");
        }
        assertThat(trace(half + "\n3:1:1:").refusal()).contains("run.prv:501: ", "truncated");
        byte[] packed = gzipped(PERIODIC);
        Path cut = Files.write(folder.resolve("run.prv.gz"), Arrays.copyOf(packed, packed.length - 4));
        assertThat(CommandRun.of("trace", cut).refusal()).contains("run.prv.gz:972: ", "truncated");
    }

    @Test
    void aFileThatIsNoTraceIsRefusedAtItsFirstLine() throws IOException {
        assertThat(trace(PERIODIC.replace('\n', '\r')).refusal()).contains("run.prv:1: ", "end in a line feed");
        assertThat(trace("").refusal()).contains("run.prv:1: the file is empty");
        assertThat(trace("sender,receiver,bytes\n").refusal()).contains("run.prv:1: this is no Paraver trace");
        assertThat(trace(PERIODIC.substring(0, 70)).refusal())
                .contains("run.prv:1: the header does not list the tasks");
    }
}
