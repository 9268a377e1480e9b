package dev.lockstep.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ZeroLoadTest {
    private static long latency(int hops, RouterConfig router, boolean stepEveryFlit) {
        Transfer lone = Transfer.along(IntStream.rangeClosed(0, hops).toArray());
        Schedule schedule = new Schedule(Problems.of("mesh:8 broadcast"), List.of(List.of(lone)));
        SimulationOptions options = SimulationOptions.DEFAULT.withRouter(router);
        Simulation simulation =
                stepEveryFlit ? Simulator.trace(schedule, options).simulation() : Simulator.run(schedule, options);
        assertThat(simulation.stallCycles()).isZero();
        return simulation.cycles();
    }

    @Test
    void aLoneWormTakesFiveCyclesAHopAndTwentyTwoMore() {
        for (int hops = 0; hops < 8; hops++) {
            assertThat(latency(hops, RouterConfig.DEFAULT, true)).isEqualTo(5 * hops + 22);
        }
    }

    @Test
    void aShortBufferThrottlesAWormOnceAndNotAtEveryHop() {
        int[] extra = {60, 21, 10, 3, 0};
        for (int buffer = 1; buffer <= extra.length; buffer++) {
            assertThat(latency(1, RouterConfig.DEFAULT.withBuffer(buffer), true))
                    .isEqualTo(27 + extra[buffer - 1]);
            assertThat(latency(7, RouterConfig.DEFAULT.withBuffer(buffer), true))
                    .isEqualTo(57 + extra[buffer - 1]);
        }
    }

    @Property(seed = "1", tries = 300)
    void steppingEveryFlitGivesTheFormula(@ForAll long seed) {
        Random random = new Random(seed);
        int hops = random.nextInt(8);
        int flits = random.nextInt(1, 40);
        int buffer = random.nextInt(1, 20);
        int link = random.nextInt(1, 9);
        int routing = random.nextInt(6);
        int credit = random.nextInt(6);
        int loop = 3 + 2 * (hops == 0 ? 1 : link) + credit;
        assertThat(latency(hops, new RouterConfig(flits, buffer, link, routing, credit), true))
                .isEqualTo(3
                        + (hops + 1) * (routing + 3)
                        + hops * link
                        + (flits - 1)
                        + (flits - 1) / buffer * Math.max(0, loop - buffer));
    }

    @Test
    void latencyEqualsEveryMeasurementOfBookSim() throws IOException {
        Path measured = Path.of("src/test/resources/booksim/zeroload.csv");
        List<String> lines = Files.readAllLines(measured);
        assertThat(lines).hasSizeGreaterThan(1);
        for (String line : lines.subList(1, lines.size())) {
            int[] row = Arrays.stream(line.split(",", -1))
                    .mapToInt(Integer::parseInt)
                    .toArray();
            RouterConfig router = new RouterConfig(row[1], row[2], row[3], row[4], row[5]);
            assertThat(latency(row[0], router, true)).as(line).isEqualTo(row[6]);
            assertThat(latency(row[0], router, false)).as(line).isEqualTo(row[6]);
        }
    }
}
