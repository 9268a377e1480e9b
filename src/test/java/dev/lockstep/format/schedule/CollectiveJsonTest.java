package dev.lockstep.format.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.FileTestBase;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectiveJsonTest extends FileTestBase {
    @ParameterizedTest
    @CsvSource({"halo:2x2, 1", "shift:1+shift:2, 1", "alltoall@block:2, 2", "allgather+reduce, 2"})
    void version1IsWrittenWhereItCanHoldTheSchedule(String collective, int version) {
        Schedule empty = new Schedule(Problems.of("ring:4 " + collective), List.of());
        Path file = folder.resolve("a.json");
        ScheduleFiles.write(ScheduleFile.of(empty), file);
        assertThat(file).content().contains("\"version\": " + version);
        assertThat(ScheduleFiles.read(file, ModelOptions.NONE)).isEqualTo(ScheduleFile.of(empty));
    }

    @Test
    void aFileMayNameItsCollectiveAsTheCommandLineDoes() {
        assertThat(read("\"allgather@block:2+reduce\""))
                .isEqualTo(Problems.of("ring:4 allgather@block:2+reduce").collective());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"parts": [[{"kind": "allgather"}, {"kind": "allgather", "senders": [1]}]]} | parts[0]: its groups overlap
            {"parts": [[{"kind": "allgather"}, {"kind": "reduce"}]]}    | differ in kind or size
            {"parts": [[{"kind": "alltoall"}], [{"kind": "reduce"}]]}   | list those last
            {"parts": [[{"kind": "reduce", "bytes": 4}], [{"kind": "reduce"}]]} | give all a size, or none
            {"parts": []}                                               | an array of groups for each collective
            {"kind": "pairs", "pairs": [[0, 1, {"bytes": 4}], [1, 0]]}  | some pairs have bytes and others a count
            "allgather+pairs:a.csv"                                     | stands alone
            "alltoall", "placement": [1, 1]                             | two ranks are placed on
            """)
    void aFaultGetsOneLine(String collective, String message) {
        assertRefusal(() -> read(collective)).contains(message);
    }

    private Collective read(String collective) {
        String text = "{\"format\": \"lockstep-schedule\", \"version\": 2, \"network\": \"ring:4\", \"collective\": "
                + collective + ", \"steps\": []}";
        return ScheduleFiles.read(save("a.json", text), ModelOptions.NONE)
                .schedule()
                .collective();
    }
}
