package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.export.SampleSchedules;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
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
}
