package dev.lockstep.format.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.FileTestBase;
import dev.lockstep.format.InputFile;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Certificate;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Validator;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleFilesTest extends FileTestBase {
    private static final String SMALL = """
            {"format": "lockstep-schedule", "version": 1,
             "network": "ring:3", "collective": "broadcast",
             "model": {"ports": 1, "vcs": 3},
             "steps": [[{"path": [0, 1]}],
                       [{"path": [1, 2]}]]}""";

    /** These files are never rewritten: users have files like them, and every release must open those. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh-broadcast.json         | 3 | 5  | wormhole, 1 port, full duplex, dimension-order routing, barriers
            kautz-alltoall.json         | 5 | 30 | wormhole, all ports, full duplex, minimal routing, barriers
            named-pairs.json            | 2 | 4  | wormhole, all ports, full duplex, any routing, barriers
            ring-allreduce.json         | 4 | 24 | store-and-forward, all ports, full duplex, any routing, barriers
            ring-shift-no-barriers.json | 3 | 5  | wormhole, all ports, full duplex, any routing, no barriers, 2 VCs
            damaged-tdm.json.gz         | 5 | 8  | tdm, 1 port, full duplex, any routing, shared clock
            fattree-allgather.json      | 6 | 12 | wormhole, all ports, half duplex, any routing, barriers
            typed.json                  | 3 | 3  | wormhole, all ports, full duplex, any routing, barriers
            """)
    void aStoredFileOfVersion1OpensAndIsValid(String name, int length, int transfers, String model) {
        Schedule schedule =
                read(Path.of("src/test/resources/schedules/version-1", name)).schedule();
        assertThat(schedule.length()).isEqualTo(length);
        assertThat(schedule.transfers()).isEqualTo(transfers);
        assertThat(schedule.model()).hasToString(model);
        assertThat(Validator.check(schedule).violations()).isEmpty();
        assertThat(notes).isEmpty();
    }

    @Test
    void aRandomScheduleReadsBackEqualWithItsClaims() {
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            Problem problem = Problems.random(random, 7);
            int channels = problem.network().channels();
            Certificate certificate = new Certificate(
                    random.longs(channels, 0, 1L << 40).boxed().toList(),
                    random.longs(trial % 3 == 0 ? 0 : problem.network().terminals(), 0, 9)
                            .boxed()
                            .toList(),
                    random.longs(trial % 5 == 0 ? 0 : problem.network().terminals(), 0, 9)
                            .boxed()
                            .toList(),
                    3);
            ScheduleFile written = new ScheduleFile(
                    RandomSchedules.of(problem, random),
                    new Bound("flow", 3, "a \"reason\"", List.of(random.nextInt(channels)), certificate),
                    Map.of("seed", trial));
            Path file = folder.resolve(trial % 2 == 0 ? "schedule.json" : "schedule.json.gz");
            ScheduleFiles.write(written, file);
            assertThat(read(file)).isEqualTo(written);
        }
    }

    @Test
    void aTransferTakesOneLineWithoutItsDefaults() {
        Path file = folder.resolve("written.json");
        ScheduleFiles.write(read(save("small.json", SMALL)), file);
        assertThat(InputFile.text(file).lines()).contains("      {\"path\": [0, 1]}", "      {\"path\": [1, 2]}");
    }

    @Test
    void aFileAsAnEditorSavesItGivesTheSameSchedule() {
        String edited = "\uFEFF// mine\r\n" + SMALL.replace("\n", "\r\n\t").replace("}],", "},],");
        assertThat(read(save("edited.json", edited)).schedule().steps())
                .containsExactly(
                        List.of(Transfer.along(0, 1)),
                        List.of(Transfer.along(1, 2).carrying(0, 2, 0)));
    }

    @Test
    void aFlagOverridesTheFileWhichOverridesTheDefault() {
        Model model = ScheduleFiles.read(save("small.json", SMALL), ModelOptions.NONE.with("ports", "2"))
                .schedule()
                .model();
        assertThat(model.ports()).isEqualTo(2);
        assertThat(model.vcs()).isEqualTo(3);
        assertThat(model.routing()).isEqualTo(Model.Routing.ANY);
    }

    @Test
    void aFileCutOffAnywhereIsRefused() {
        for (int length = 1; length < SMALL.length(); length++) {
            Path file = save("cut.json", SMALL.substring(0, length));
            assertRefusal(() -> read(file)).contains("cut.json", "truncated");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "version": 1      | "version": 3          | version 3 and this Lockstep reads up to version 2
            lockstep-schedule | other                 | this is no schedule file
            ring:3            | net.edges             | a schedule file stands alone
            broadcast         | brodcast              | did you mean 'broadcast'
            "ports"           | "port"                | did you mean 'ports'
            "steps"           | "stops"               | steps is missing
            "model"           | "network"             | 'network' stands twice
            [1, 2]            | [1, 7]                | small.json:5: step 2: unknown node '7'
            [1, 2]            | [1, 2], "vcs": [0, 1] | give one for each hop
            [1, 2]            | [1, 2], "orgin": 0    | did you mean 'origin'
            [1, 2]            | [1, 2], "chunk": -1   | chunk must be a whole number
            [1, 2]            | [1 2]                 | small.json:5:
            """)
    void aFaultIsNamed(String clean, String faulty, String message) {
        assertRefusal(() -> read(save("small.json", SMALL.replace(clean, faulty))))
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "modle"                   | did you mean 'model'
            "sync": "none", "model"   | it counts only inside
            "root": 2, "model"        | it counts only inside "collective"
            "bound": [1], "model"     | ignored the file's bound
            """)
    void theUserIsToldOfAKeyThatHasNoEffect(String keys, String note) {
        read(save("small.json", SMALL.replace("\"model\"", keys)));
        assertThat(notes).singleElement().asString().contains(note);
    }

    private ScheduleFile read(Path file) {
        return ScheduleFiles.read(file, ModelOptions.NONE, null, null, notes::add);
    }
}
