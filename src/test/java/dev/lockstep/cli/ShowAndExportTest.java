package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.export.SampleSchedules;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.report.page.TimedSamples;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

class ShowAndExportTest {
    @TempDir
    Path folder;

    @Test
    void aPageNeedsNoOtherFile() throws IOException {
        Path page = folder.resolve("page.html");
        CommandRun run = CommandRun.of("show --json", save(SampleSchedules.of("mesh:3 scatter")), "-o", page)
                .exits(0);
        assertThat(run.json().get("files").get(0).asText()).isEqualTo(page.toString());
        assertThat(Files.readString(page))
                .doesNotContain("http:", "https:", "src=", "@import")
                .contains("<svg");
    }

    @Test
    void anInvalidScheduleIsDrawnAndCalledInvalid() {
        CommandRun run = CommandRun.of(
                "show --sync none", save(SampleSchedules.chase("barrier")), "-o", folder.resolve("page.html"));
        assertThat(run.exits(0).out()).contains("invalid schedule with 1 violation, and a deadlock");
    }

    @Test
    void aFigureHasAPanelForEachStepAndALineForEachTransfer() throws Exception {
        Schedule schedule = SampleSchedules.awkward();
        Path figure = folder.resolve("figure.SVG");
        CommandRun.of("show", save(schedule), "-o", figure).exits(0);
        assertThat(texts(figure, "/svg/g/text")).hasSize(schedule.length());
        assertThat(texts(figure, "//path[@marker-end]")).hasSize(schedule.transfers());
        assertThat(texts(figure, "//g[@class='node']/title")).isEqualTo(SampleSchedules.AWKWARD_NAMES);
    }

    @Test
    void aFigureTakesTheStepsAskedForOrTheOpeningOfALongSchedule() throws Exception {
        Path file = save(SampleSchedules.of("mesh:2 scatter --chunks 70"));
        Path figure = folder.resolve("figure.svg");
        CommandRun.of("show --steps 69-70", file, "-o", figure).exits(0);
        assertThat(texts(figure, "/svg/g/text")).containsExactly("Step 69", "Step 70");
        CommandRun opening = CommandRun.of("show", file, "-o", figure).exits(0);
        assertThat(opening.err()).contains("the first 16");
        assertThat(opening.out()).contains("16 of 70 steps");
        assertThat(CommandRun.of("show --steps 1-70", file, "-o", figure).refusal())
                .contains("at most 64 steps");
        assertThat(CommandRun.of("show --steps 5-71", file, "-o", figure).refusal())
                .contains("from 5 to 70");
    }

    @Test
    void aFigureInCyclesHasABarForEachHopBelowAFewMoments() throws Exception {
        Path figure = folder.resolve("figure.svg");
        Path file = save(TimedSamples.worms(16));
        assertThat(CommandRun.of("show", file, "-o", figure).exits(0).out()).contains("43 cycles.");
        assertThat(texts(figure, "/svg/g/text")).containsExactly("Cycle 10", "Cycle 32");
        assertThat(texts(figure, "//g[@id='rows']/text")).containsExactly("0→1", "1→0", "1→2", "2→1");
        assertThat(texts(figure, "//g[@id='axis']/text")).startsWith("0", "5").endsWith("40", "Time in cycles");
        assertThat(boxes(figure, "@class='bars'")).isEqualTo(3);
        assertThat(boxes(figure, "@id='overloads'")).isZero();
        assertThat(CommandRun.of("show --times 30-99", file, "-o", figure)
                        .exits(0)
                        .out())
                .contains("13 cycles of 43 cycles");
        assertThat(boxes(figure, "@class='bars'")).isEqualTo(1);
        CommandRun.of("show", save(TimedSamples.worms(10)), "-o", figure).exits(0);
        assertThat(boxes(figure, "@id='overloads'")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"10-25us", "10us-0.025ms", "10 .. 25 us", "10000ns–25us"})
    void aFigureInBytesTakesTheTimesAskedFor(String times) throws Exception {
        Path figure = folder.resolve("figure.svg");
        assertThat(CommandRun.of("show", save(TimedSamples.shared()), "-o", figure, "--times", times)
                        .exits(0)
                        .out())
                .contains("15 us of 82 us");
        assertThat(texts(figure, "//g[@id='axis']/text")).startsWith("10", "12").endsWith("24", "Time in microseconds");
    }

    @Test
    void aFigureOfVeryManyTransfersIsShadedAndStaysSmall() throws Exception {
        Path figure = folder.resolve("figure.svg");
        CommandRun.of("show", save(TimedSamples.pipeline(4_000)), "-o", figure).exits(0);
        assertThat(boxes(figure, "@class='bars'")).isZero();
        assertThat(boxes(figure, "@class='shades'"))
                .as("a busy row is a box or a few")
                .isBetween(8, 24);
        assertThat(Files.size(figure)).isLessThan(20_000);
    }

    @Test
    void stepsAndTimesEachFitOneKindOfSchedule() {
        Path figure = folder.resolve("figure.svg");
        assertThat(CommandRun.of("show --times 1-2", save(SampleSchedules.chase("barrier")), "-o", figure)
                        .refusal())
                .contains("use --steps");
        Path file = save(TimedSamples.shared());
        Map.of(
                        "--steps 1",
                        "with --times",
                        "--times 5us",
                        "a beginning and an end",
                        "--times 5-9",
                        "unit",
                        "--times 90-99us",
                        "within the schedule's 82 us")
                .forEach((flag, advice) -> assertThat(CommandRun.of("show " + flag, file, "-o", figure)
                                .refusal())
                        .contains(advice));
        assertThat(figure).doesNotExist();
    }

    @Test
    void showSaysWhatItCannotDraw() {
        Path file = save(SampleSchedules.chase("barrier"));
        assertThat(CommandRun.of("show", file, "-o", folder.resolve("a.png")).refusal())
                .contains(".html for a page or .svg");
        assertThat(CommandRun.of("show --steps 1", file, "-o", folder.resolve("a.html"))
                        .refusal())
                .contains("a page has all");
        Path large = save(SampleSchedules.typed("ring:1025 broadcast"));
        assertThat(CommandRun.of("show", large, "-o", folder.resolve("a.html")).refusal())
                .contains("at most 1,024 nodes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpi", "mpi-library", "csv", "slots", "msccl", "msccl-xml", "pytorch", "simgrid"})
    void exportWritesAValidScheduleAndRefusesAnInvalidOne(String format) {
        Schedule schedule = SampleSchedules.of("ring:4 allgather --switching store-and-forward");
        Path result = folder.resolve("result");
        CommandRun refused = CommandRun.of(
                "export --json --to " + format, save(SampleSchedules.withoutLastTransfer(schedule)), "-o", result);
        assertThat(refused.exits(1).err())
                .contains("is invalid, so nothing was written")
                .hasLineCount(1);
        assertThat(refused.json().get("valid").asBoolean()).isFalse();
        assertThat(result).doesNotExist();
        CommandRun.of("export --to " + format, save(schedule), "-o", result).exits(0);
        assertThat(result).isNotEmptyFile();
    }

    @Test
    void onlyALibraryTakesSeveralSchedulesAndAllMustBeValid() throws IOException {
        Schedule allreduce = SampleSchedules.of("ring:3 allreduce");
        Path first = Files.move(save(SampleSchedules.of("ring:3 allgather")), folder.resolve("first.json"));
        Path library = folder.resolve("library.c");
        assertThat(CommandRun.of(
                                "export --to mpi-library",
                                first,
                                save(SampleSchedules.withoutLastTransfer(allreduce)),
                                "-o",
                                library)
                        .exits(1)
                        .err())
                .contains("schedule.json is invalid");
        assertThat(library).doesNotExist();
        Path second = save(allreduce);
        assertThat(CommandRun.of("export --to mpi", first, second, "-o", library)
                        .refusal())
                .contains("takes one schedule");
        assertThat(CommandRun.of("export --to mpi-library", first, second, "-o", second)
                        .refusal())
                .contains("the input");
        assertThat(CommandRun.of("export --to mpi-library", first, second, "-o", library)
                        .exits(0)
                        .out())
                .contains("LD_PRELOAD");
        assertThat(Files.readString(library)).contains("#define SERVES_ALLGATHER", "#define SERVES_ALLREDUCE");
    }

    @Test
    void exportedRoutesValidate() {
        Path routes = folder.resolve("routes.csv");
        CommandRun.of("export --to CSV", save(SampleSchedules.of("mesh:3x3 alltoall")), "-o", routes)
                .exits(0);
        assertThat(CommandRun.of("validate --network mesh:3x3 --collective alltoall", routes)
                        .exits(0)
                        .out())
                .contains("72 transfers");
    }

    @Test
    void exportNeverReplacesItsInputAndSuggestsAFormat() throws IOException {
        Path file = save(SampleSchedules.chase("barrier"));
        String before = Files.readString(file);
        assertThat(CommandRun.of("export --to csv", file, "-o", folder.resolve("./schedule.json"))
                        .refusal())
                .contains("the input");
        assertThat(file).hasContent(before);
        assertThat(CommandRun.of("export --to mscl", file, "-o", folder.resolve("a"))
                        .refusal())
                .contains("did you mean 'msccl'");
    }

    private Path save(Schedule schedule) {
        Path file = folder.resolve("schedule.json");
        ScheduleFiles.write(ScheduleFile.of(schedule), file);
        return file;
    }

    private static List<String> texts(Path figure, String query) throws Exception {
        Document document =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(figure.toFile());
        NodeList nodes =
                (NodeList) XPathFactory.newInstance().newXPath().evaluate(query, document, XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }

    /** The boxes in the paths of a chart that match a condition. */
    private static int boxes(Path figure, String condition) throws Exception {
        return StringUtils.countMatches(String.join("", texts(figure, "//path[" + condition + "]/@d")), 'z');
    }
}
