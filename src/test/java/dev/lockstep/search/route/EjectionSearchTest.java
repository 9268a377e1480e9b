package dev.lockstep.search.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.search.genome.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class EjectionSearchTest {
    private record Running(Routes routes, EjectionSearch search) {}

    /** A search that is a step short of the greedy length, so that it has to evict. */
    private static Running afterMoves(Problem problem, int moves, SplittableRandom random) {
        RouteDraft greedy = (RouteDraft) new RouteSpecies(problem, 0, RouteSpecies.Mode.PLAIN).construct(random);
        Routes routes = new Routes(greedy.genes().withSlack(Math.min(1, Detours.mostSlack(greedy.genes()))));
        EjectionSearch search = new EjectionSearch(routes, Math.max(1, greedy.steps() - 1), new int[0], random);
        for (int move = 0; move < moves && search.unplaced() > 0; move++) {
            search.move(Effort.of(1));
        }
        return new Running(routes, search);
    }

    /** The cells in which the running state differs from one that is laid out afresh from the routes. */
    private static List<String> differences(Running running) {
        Cells kept = running.search().board().cells();
        Cells fresh = new Board(running.routes().copy(), kept.steps()).cells();
        List<String> differences = new ArrayList<>();
        for (int resource = 0; resource < kept.resources(); resource++) {
            for (int step = 0; step < kept.steps(); step++) {
                if (kept.holder(resource, step) != fresh.holder(resource, step)
                        || kept.costs(resource)[step] != fresh.costs(resource)[step]) {
                    differences.add(resource + "@" + step);
                }
            }
        }
        return differences;
    }

    @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.OFF)
    void theIncrementalStateEqualsARecount(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Running running = afterMoves(Kernels.privateChunks(random), random.nextInt(400), random);
        assertThat(differences(running)).isEmpty();
        assertThat(running.search().unplaced()).isEqualTo(running.routes().countUnplaced());
    }

    @Test
    void theRecountNoticesACellThatWasNotReleased() {
        Running running = afterMoves(Problems.of("ring:6 alltoall"), 0, new SplittableRandom(1));
        running.search().board().cells().claim(2, 1, 0, 64);
        assertThat(differences(running)).containsExactly("2@1");
    }
}
