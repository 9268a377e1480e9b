package dev.lockstep.format.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.FileTestBase;
import dev.lockstep.format.InputFile;
import dev.lockstep.format.OutputFile;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.message.SizedProblems;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimedFilesTest extends FileTestBase {
    private static final String SMALL = """
            {"format": "lockstep-schedule", "version": 2, "unit": "ps",
             "network": {"terminals": [0, 1], "channels": [[0, 1, {"bandwidth": 25e9, "latency": 2000}]]},
             "collective": {"kind": "broadcast", "bytes": 1000000}, "model": {"startup": 500},
             "transfers": [{"start": 7, "path": [0, 1]}]}""";

    /** These files are never rewritten: users have files like them, and every release must open those. */
    @ParameterizedTest
    @CsvSource({"line3-allgather.json, 82000000", "mesh4x4-alltoall.json, 288"})
    void aStoredFileOfVersion2OpensAndIsValid(String name, long time) {
        Schedule schedule = read(Path.of("src/test/resources/schedules/version-2", name));
        assertThat(Validator.check(schedule)).isEqualTo(new Verdict(List.of(), 0, time));
        assertThat(notes).isEmpty();
    }

    @Test
    void aRandomTimedScheduleReadsBackEqualFromJsonAndFromCsv() {
        Random random = new Random(1);
        Path table = folder.resolve("schedule.csv");
        for (int trial = 0; trial < 60; trial++) {
            Schedule written = RandomSchedules.timed(trial % 2 == 0 ? inCycles(random) : inBytes(random), random);
            assertThat(read(write(written))).isEqualTo(written);
            OutputFile.write(table, out -> ScheduleCsvWriter.write(written, out));
            assertThat(new ScheduleCsvReader(table, written.problem(), notes::add).read().stream())
                    .containsExactlyInAnyOrderElementsOf(written.stream().toList());
        }
        assertThat(notes).isEmpty();
    }

    @Test
    void stepsNeedVersion2OnlyForFiguresAndKeepTheirMachineAndTheirGrid() {
        Schedule bare = new Schedule(
                Problems.of("mesh:2x2 broadcast --flits 64 --barrier 9"), List.of(List.of(Transfer.along(0, 1))));
        assertThat(InputFile.text(write(bare))).contains("\"version\": 1", "\"vcs\": 2}");
        assertThat(read(write(bare))).isEqualTo(bare);
        for (ChannelFigures figures : List.of(new ChannelFigures(-1, -1, 6), SizedProblems.figures(50, 0.5))) {
            Network network = bare.network().withFigures(channel -> figures);
            Schedule rated = new Schedule(Problems.of(network, "broadcast --routing dimension-order"), bare.steps());
            assertThat(InputFile.text(write(rated))).contains("\"version\": 2", "\"steps\": [");
            assertThat(read(write(rated))).isEqualTo(rated);
        }
    }

    @Test
    void keysMayComeInAnyOrderAndFiguresInAnySpelling() {
        String typed = """
                {"transfers": [{"path": ["0", 1], "start": 7.0}], "model": {"startup": "0.5ns", "packing": "on"},
                 "collective": {"bytes": "1MB", "kind": "broadcast"}, "format": "lockstep-schedule",
                 "network": {"terminals": [0, 1], "channels": [[0, 1, {"bandwidth": "200Gb/s", "latency": 2e3}]]},
                 "version": 2, "unit": "ps"}""";
        assertThat(read(save("typed.json", typed))).isEqualTo(read(save("small.json", SMALL)));
        assertThat(read(save("small.json", SMALL)).time()).isEqualTo(7 + 500 + 2_000 + 40_000_000);
    }

    @Test
    void aChannelWithoutALatencyAmongOthersThatHaveOneGetsANote() {
        read(save("small.json", SMALL.replace("2000}]", "2000}], [1, 0, {\"bandwidth\": 1, \"latency\": null}]")));
        assertThat(notes).singleElement().asString().contains("channel 1->0 states no latency");
    }

    @Test
    void inVersion1TheKeysOfVersion2AreStillRemarks() {
        Path file = save("old.json", """
                {"format": "lockstep-schedule", "version": 1, "network": "mesh:2", "collective": "broadcast",
                 "unit": "rack 3", "transfers": [1], "steps": [[{"path": [0, 1]}]]}""");
        assertThat(ScheduleFiles.read(file, ModelOptions.NONE).about()).containsOnlyKeys("unit", "transfers");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "version": 2     | "version": 1                      | is of version 2
            "unit": "ps",    | ` `                               | unit is missing
            "ps"             | "us"                              | unknown unit 'us'
            "bytes": 1000000 | "chunks": 2                       | its collective has no size
            "transfers"      | "steps": [], "transfers"          | both steps and transfers
            "startup": 500   | "sync": "none"                    | --sync none has no meaning
            "startup": 500   | "startup": -1                     | model.startup must be a whole number from 0
            25e9             | 0                                 | bandwidth must be a whole number from 1
            25e9             | "25"                              | a bandwidth with its unit
            "bandwidth"      | "bandwith"                        | did you mean 'bandwidth'
            2000             | -1                                | latency must be a whole number from 0
            "start": 7,      | ` `                               | small.json:4: transfer 1: the start is missing
            "start": 7       | "start": 7.5                      | start must be a whole number
            "start": 7       | "start": -7                       | start must be a whole number
            "start": 7       | "start": 9223372036854775807      | start must be a whole number
            "start": 7       | "start": 1e999                    | start must be a whole number
            "start": 7       | "strat": 7                        | did you mean 'start'
            "start": 7       | "start": 7, "pieces": []          | one or more objects
            "start": 7       | "start": 7, "chunk": 1, "pieces": [{}] | move them into each piece
            """)
    void aFaultIsNamed(String clean, String faulty, String message) {
        assertRefusal(() -> read(save("small.json", SMALL.replace(clean, faulty))))
                .contains(message);
    }

    @Test
    void aFlagCannotTurnStepsIntoStartsOrStartsIntoSteps() {
        Path steps = Path.of("src/test/resources/schedules/version-1/typed.json");
        Path timed = Path.of("src/test/resources/schedules/version-2/mesh4x4-alltoall.json");
        assertRefusal(() -> ScheduleFiles.read(steps, ModelOptions.NONE.with("sync", "timed")))
                .contains("has steps and no starts");
        assertRefusal(() -> ScheduleFiles.read(timed, ModelOptions.NONE.with("sync", "barrier")))
                .contains("has its own start");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "start,path / 2.5us,0 1",
                "Start (us);path / 2,5;0 1",
                "start_ns,from,to / 2500,0,1",
                "time,unit,path / 2.5E+06,ps,0 1"
            })
    void aStartInATableTakesItsUnitFromItsCellItsRowOrItsHeading(String text) {
        Problem problem = read(save("small.json", SMALL)).problem();
        assertThat(new ScheduleCsvReader(save("typed.csv", text), problem, notes::add).read().stream())
                .containsExactly(Transfer.along(0, 1).startingAt(2_500_000));
        assertRefusal(() -> new ScheduleCsvReader(save("typed.csv", "start,path / 25,0 1"), problem, notes::add).read())
                .contains("typed.csv:2: a start must be a time with its unit");
    }

    private static Problem inCycles(Random random) {
        Problem steps = Problems.random(random, 6);
        RouterConfig router = new RouterConfig(random.nextInt(1, 99), 3, 2, 0, 1);
        return new Problem(
                steps.network().withFigures(channel -> new ChannelFigures(-1, -1, channel % 3 == 0 ? -1 : channel)),
                steps.collective(),
                steps.model()
                        .withSwitching(Model.Switching.WORMHOLE)
                        .withSync(Model.Sync.TIMED, 3)
                        .withCosts(new Costs.Flits(router, 5, 0)));
    }

    private static Problem inBytes(Random random) {
        Problem open =
                SizedProblems.random(random, 6, List.of(Kind.values()).get(random.nextInt(Kind.values().length)));
        return open.withCollective(open.collective().withChunks(2));
    }

    private Path write(Schedule schedule) {
        Path file = folder.resolve("written.json");
        ScheduleFiles.write(ScheduleFile.of(schedule), file);
        return file;
    }

    private Schedule read(Path file) {
        return ScheduleFiles.read(file, ModelOptions.NONE, null, null, notes::add)
                .schedule();
    }
}
