package dev.lockstep.format.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.FileTestBase;
import dev.lockstep.format.OutputFile;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleCsvTest extends FileTestBase {
    private final Problem scatter = Problems.of("ring:4 scatter");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "step,path / 1,0 1 2 / 1,0 3 / 2,0 1",
                "\uFEFFMy plan;;;\r\n;;;\r\nStep;From;To;Via\r\n1;0;2;1\r\n;0;3;\r\n2;0;1;\r\n",
                "Route\tRound / 0-1\tStep 2 / 0->1->2\tStep 1 / 0 → 3\tStep 1",
                "step,path / 1.0,\"[0, 1, 2]\" / 1.0,(0 3) / 2.0,0/1",
                "step,path / 0,0 1 2 / 0,0 3 / step,path / 1,0 1",
                "Step 1,0 1 2 / Step 1,0 3 / Step 2,0 1",
                "1,0,1,2 / 1,0,3, / 2,0,1,",
                "Schritt;Weg / 1;0;1;2 / 1;0;3 / 2;0;1",
                "step,source,target,via,note / 1,0,2,1,far / 1,0,3 / 2,0,1"
            })
    void aTableAsPeopleTypeItGivesTheCleanSchedule(String text) {
        assertThat(read(scatter, text).steps())
                .containsExactly(List.of(Transfer.along(0, 1, 2), Transfer.along(0, 3)), List.of(Transfer.along(0, 1)));
    }

    @Test
    void namesMayHoldBlanksAndHyphens() {
        Network network =
                NetworkLoader.load(save("net.csv", "gpu 0,nic-1 / nic-1,北京").toString(), notes::add);
        assertThat(read(Problems.of(network, "scatter"), "step,path / 2,gpu 0 -> nic-1 -> 北京")
                        .steps())
                .containsExactly(List.of(), List.of(Transfer.along(0, 1, 2)));
    }

    @Test
    void aRandomScheduleReadsBackWithTheSameTransfersInEachStep() {
        Random random = new Random(1);
        Path file = folder.resolve("schedule.csv");
        for (int trial = 0; trial < 200; trial++) {
            Schedule written = RandomSchedules.of(Problems.random(random, 7), random);
            OutputFile.write(file, out -> ScheduleCsvWriter.write(written, out));
            Schedule read = new ScheduleCsvReader(file, written.problem(), notes::add).read();
            assertThat(read.length()).isEqualTo(written.length());
            for (int step = 0; step < written.steps().size(); step++) {
                assertThat(read.steps().get(step))
                        .containsExactlyInAnyOrderElementsOf(written.steps().get(step));
            }
        }
        assertThat(notes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            step,path / 1,0 7          | typed.csv:2: unknown node '7'
            step,path / one,0 1        | typed.csv:2: a step must be a whole number
            step,path / 1,0            | a path needs two nodes
            step,to,path / 1,2,0 1     | the row goes to '2' but its path goes to '1'
            step,path,note / 1,0,1,2   | more cells than the header
            step,from,to / 1,0,1,2     | more cells than the header
            1,0 1 / step,path / 2,0 3  | typed.csv:1: '1 0 1' stands above the header
            from,to / 0,1              | lacks a column
            just words                 | lists no transfers
            """)
    void aFaultIsNamedWithItsLine(String text, String message) {
        assertRefusal(() -> read(scatter, text)).contains(message);
    }

    @Test
    void aTableNeedsItsNetworkAndCollective() {
        assertRefusal(() -> ScheduleFiles.read(save("typed.csv", "1,0,1"), ModelOptions.NONE))
                .contains("--network and --collective");
    }

    private Schedule read(Problem problem, String text) {
        return new ScheduleCsvReader(save("typed.csv", text), problem, notes::add).read();
    }
}
