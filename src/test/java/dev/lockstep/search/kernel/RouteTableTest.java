package dev.lockstep.search.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RouteTableTest {
    private static List<Integer> contents(Route route) {
        List<Integer> contents = new ArrayList<>(List.of(route.member()));
        for (int i = 0; i < route.size(); i++) {
            contents.addAll(List.of(route.element(i), route.time(i)));
        }
        return contents;
    }

    @Property(seed = "1", tries = 100, shrinking = ShrinkingMode.OFF)
    void aTableAndItsCopyHoldWhatWasLastWritten(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        RouteTable table = new RouteTable(Timing.of(Problems.of("ring:4 alltoall --switching tdm")), 6);
        Map<Integer, List<Integer>> written = new HashMap<>();
        Route route = new Route();
        for (int i = 0; i < 60; i++) {
            route.reset(random.nextInt(6), random.nextInt(2_000));
            for (int claims = random.nextInt(20); claims > 0; claims--) {
                route.add(random.nextInt(12), random.nextInt(3));
            }
            if (route.size() < 4) {
                table.remove(route.demand());
                written.remove(route.demand());
            } else {
                table.write(route);
                written.put(route.demand(), contents(route));
            }
        }
        Map<Integer, List<Integer>> read = new HashMap<>();

        table.copy().forEach(stored -> read.put(stored.demand(), contents(stored)));

        assertThat(read).isEqualTo(written);
        assertThat(table.copy().fingerprint()).isEqualTo(table.fingerprint());
    }
}
