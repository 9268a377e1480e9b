package dev.lockstep.format.trace;

import static dev.lockstep.format.export.SampleSchedules.step;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.lockstep.format.export.SampleSchedules;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import dev.lockstep.simulate.Trace;
import dev.lockstep.simulate.message.MessageSimulator;
import dev.lockstep.simulate.message.SizedProblems;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TraceFilesTest {
    private static final Pattern HEADER = Pattern.compile(
            "#Paraver \\(\\d\\d/\\d\\d/\\d{4} at \\d\\d:\\d\\d\\):(\\d+)_ns:1\\(1\\):2:(\\d+)\\((.*)\\):(\\d+)\\((.*)\\)");

    @TempDir
    Path folder;

    static Stream<Schedule> schedules() {
        return Stream.of(
                SampleSchedules.of("mesh:3x3 alltoall"),
                SampleSchedules.of("ring:6 alltoall --sync none"),
                SampleSchedules.of("fattree:4,2+links:2 allreduce --switching store-and-forward"),
                SampleSchedules.of("torus:3x3 allgather --switching tdm"),
                SampleSchedules.typed("mesh:3 gather", step(Transfer.along(2, 1, 0), Transfer.along(1, 0))),
                SampleSchedules.chase("none"),
                SampleSchedules.awkward());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("schedules")
    void paraverRecordsAreOrderedAndStayWithinWhatTheHeaderDeclares(Schedule schedule) throws IOException {
        Trace trace = write(schedule, "run.prv");
        List<String> lines = Files.readAllLines(folder.resolve("run.prv"));
        Matcher header = HEADER.matcher(lines.get(0));
        assertThat(header.matches()).isTrue();
        long end = Long.parseLong(header.group(1));
        int[][] threads = {threadsByTask(header.group(3)), threadsByTask(header.group(5))};
        assertThat(threads[0])
                .hasSize(Integer.parseInt(header.group(2)))
                .hasSize(schedule.network().terminals());
        assertThat(threads[1])
                .hasSize(Integer.parseInt(header.group(4)))
                .hasSize(schedule.network().channels());
        assertThat(end)
                .isBetween(trace.simulation().cycles(), trace.simulation().cycles() + 1);

        List<int[]> records = lines.stream()
                .skip(1)
                .map(line -> Arrays.stream(line.split(":", -1))
                        .mapToInt(Integer::parseInt)
                        .toArray())
                .toList();
        assertThat(records)
                .isSortedAccordingTo(
                        Comparator.<int[]>comparingInt(fields -> fields[5]).thenComparingInt(fields -> -fields[0]));
        Map<List<Integer>, Integer> busyUntil = new HashMap<>();
        for (int[] fields : records) {
            assertThat(fields).hasSize(fields[0] == 3 ? 15 : 8);
            assertThat(fields[4]).isBetween(1, threads[fields[2] - 1][fields[3] - 1]);
            if (fields[0] == 1) {
                List<Integer> thread = List.of(fields[2], fields[3], fields[4]);
                assertThat(fields[5]).isGreaterThanOrEqualTo(busyUntil.getOrDefault(thread, 0));
                assertThat((long) fields[6]).isBetween(fields[5] + 1L, end);
                busyUntil.put(thread, fields[6]);
            } else if (fields[0] == 3) {
                assertThat(fields[10]).isBetween(1, threads[fields[8] - 1][fields[9] - 1]);
                assertThat(new int[] {fields[5], fields[6], fields[11], fields[12]})
                        .isSorted();
            }
        }
        assertThat(records).filteredOn(fields -> fields[0] == 3).hasSize(delivered(schedule, trace));
        int rows = Arrays.stream(threads).flatMapToInt(Arrays::stream).sum();
        assertThat(Files.readAllLines(folder.resolve("run.row")))
                .contains("LEVEL THREAD SIZE " + rows)
                .containsAll(
                        schedule.network().names().subList(0, schedule.network().terminals()));
    }

    @Test
    void aParaverMessageRunsFromItsSenderToItsReceiverInTheSimulatedCycles() throws IOException {
        Trace trace =
                write(SampleSchedules.typed("mesh:3 scatter --receivers 2", step(Transfer.along(0, 1, 2))), "run.prv");
        long end = trace.simulation().cycles();
        assertThat(Files.readAllLines(folder.resolve("run.prv")))
                .contains("1:0:1:1:1:0:" + end + ":1")
                .anyMatch(line -> line.matches("3:0:1:1:1:0:\\d+:0:1:3:1:" + end + ":" + end + ":16:1"));
        assertThat(Files.readAllLines(folder.resolve("run.pcf")))
                .containsSequence("STATES", "0 Idle", "1 Sending")
                .containsSequence("EVENT_TYPE", "0 1 Step of the schedule");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("schedules")
    void traceEventsLieApartOnNamedThreadsAndEachFlowBindsToTwoOfThem(Schedule schedule) throws IOException {
        Trace trace = write(schedule, "run.json");
        JsonNode all =
                new JsonMapper().readTree(folder.resolve("run.json").toFile()).get("traceEvents");
        Map<String, List<JsonNode>> byPhase =
                all.valueStream().collect(groupingBy(event -> event.get("ph").asText()));
        Map<JsonNode, List<JsonNode>> slices = byPhase.get("X").stream().collect(groupingBy(event -> event.get("tid")));
        assertThat(byPhase.get("M"))
                .filteredOn(event -> event.get("name").asText().equals("thread_name"))
                .map(event -> event.get("tid"))
                .doesNotHaveDuplicates()
                .containsAll(slices.keySet());
        for (List<JsonNode> thread : slices.values()) {
            assertThat(thread.stream().flatMap(slice -> Stream.of(begin(slice), end(slice))))
                    .isSorted();
        }
        for (String phase : List.of("s", "f")) {
            List<JsonNode> flows = byPhase.getOrDefault(phase, List.of());
            assertThat(flows)
                    .map(flow -> flow.get("id"))
                    .doesNotHaveDuplicates()
                    .hasSize(delivered(schedule, trace));
            assertThat(flows)
                    .allMatch(flow -> slices.get(flow.get("tid")).stream()
                            .anyMatch(slice -> begin(slice) < begin(flow) && begin(flow) < end(slice)));
        }
    }

    @Test
    void aTimedWormIsTracedFromItsOwnStart() throws IOException {
        write(
                Schedule.timed(
                        Problems.of("mesh:3 scatter --sync timed"),
                        List.of(
                                Transfer.along(0, 1).startingAt(40),
                                Transfer.along(0, 1, 2).startingAt(5))),
                "run.prv");
        assertThat(Files.readAllLines(folder.resolve("run.prv")))
                .filteredOn(line -> line.startsWith("3:"))
                .containsExactly("3:0:1:1:1:5:5:0:1:3:1:37:37:16:1", "3:0:1:1:1:40:40:0:1:2:1:67:67:16:2");
    }

    @Test
    void aTransferInBytesIsTracedInRealTime() throws IOException {
        Problem problem = SizedProblems.of(
                SizedProblems.network(2, "0 s 100 1, s 1 50 2"), "broadcast --startup 4us --chunks 1", 1_000_000);
        Schedule schedule =
                Schedule.timed(problem, List.of(Transfer.along(0, 2, 1).startingAt(500_000)));
        TraceFiles.write(MessageSimulator.run(schedule), schedule, folder.resolve("run.prv"));
        TraceFiles.write(MessageSimulator.run(schedule), schedule, folder.resolve("run.json"));
        assertThat(Files.readAllLines(folder.resolve("run.prv")))
                .contains("3:0:1:1:1:500:4500:0:1:2:1:27500:27500:1000000:1");
        assertThat(new JsonMapper()
                        .readTree(folder.resolve("run.json").toFile())
                        .get("traceEvents"))
                .filteredOn(event -> event.path("cat").asText().startsWith("Carrying"))
                .map(slice -> List.of(begin(slice), end(slice)))
                .containsExactly(List.of(0.5, 24.5), List.of(5.5, 25.5));
    }

    @Test
    void idleChannelsAreLeftOutWhereParaverCouldNotNumberThem() throws IOException {
        write(
                SampleSchedules.typed("mesh:9+links:4096 scatter --receivers 2", step(Transfer.along(0, 1, 2))),
                "run.prv");
        assertThat(Files.readAllLines(folder.resolve("run.row"))).contains("LEVEL THREAD SIZE 11");
    }

    @Test
    void aRunWithTooManyRowsForParaverIsRefused() throws IOException {
        Schedule schedule =
                SampleSchedules.typed("mesh:9+links:4096 scatter --receivers 1", step(Transfer.along(0, 1)));
        TraceTimeline timeline = new TraceTimeline(schedule, schedule.network());
        TraceTimeline.TracedMessage message = new TraceTimeline.TracedMessage(Transfer.along(0, 1), 1, 1, 0, 0);
        IntStream.range(0, 65_535 - 9).forEach(channel -> timeline.addCarrying(message, channel, 0, 1));
        StringWriter rows = new StringWriter();
        new Paraver(timeline.assignRows()).writeRows(rows);
        assertThat(rows.toString()).contains("LEVEL THREAD SIZE 65535");
        timeline.addCarrying(message, 65_535, 0, 1);
        assertThatThrownBy(() -> new Paraver(timeline.assignRows()))
                .hasMessageContaining("Paraver opens at most 65,535");
    }

    @Test
    void stuckWormsAreMarked() throws IOException {
        write(SampleSchedules.chase("none"), "run.json");
        assertThat(new JsonMapper()
                        .readTree(folder.resolve("run.json").toFile())
                        .findValuesAsText("cat"))
                .filteredOn("Never delivered"::equals)
                .hasSize(4);
    }

    @Test
    void theNameChoosesTheFormat() {
        assertThat(TraceFiles.files(Path.of("a.b.PRV")))
                .map(Path::toString)
                .containsExactly("a.b.PRV", "a.b.pcf", "a.b.row");
        assertThat(TraceFiles.files(Path.of("a.json.gz"))).hasSize(1);
        assertThatThrownBy(() -> TraceFiles.files(Path.of("run.txt")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(".prv for Paraver or .json for Perfetto");
    }

    private Trace write(Schedule schedule, String name) {
        Trace trace = Simulator.trace(schedule, SimulationOptions.DEFAULT);
        TraceFiles.write(trace, schedule, folder.resolve(name));
        return trace;
    }

    private static int delivered(Schedule schedule, Trace trace) {
        return schedule.transfers() - trace.simulation().undelivered();
    }

    private static int[] threadsByTask(String tasks) {
        return Arrays.stream(tasks.split(",", -1))
                .mapToInt(task -> Integer.parseInt(task.replace(":1", "")))
                .toArray();
    }

    private static double begin(JsonNode event) {
        return event.get("ts").asDouble();
    }

    private static double end(JsonNode slice) {
        return begin(slice) + slice.get("dur").asDouble();
    }
}
