package dev.lockstep.search.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genome.Draft;
import dev.lockstep.search.genome.Species;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RouteSpeciesTest {
    @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.OFF)
    void everyCompleteDraftIsValidAfterAnySequenceOfOperators(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Species species = new RouteSpecies(Kernels.privateChunks(random), 1, RouteSpecies.Mode.SYMMETRIC);
        Draft best = species.construct(random);
        Draft draft = best;
        Kernels.assertValid(best.schedule());
        for (int i = 0; i < 12 && best.steps() > 0; i++) {
            int target = Math.max(1, best.steps() - random.nextInt(2));
            draft = switch (random.nextInt(7)) {
                case 0 -> species.sow(target, random, Effort.of(200_000));
                case 1 -> species.mutate(draft, random);
                case 2 -> species.cross(draft, best, random);
                case 3 -> species.cross(best, draft, random);
                case 4 -> species.quicken(best, random);
                case 5 -> species.tidy(best, random, Effort.of(100_000));
                default -> species.restrain(best, random);
            };
            draft = species.improve(draft, target, random, Effort.of(200_000));
            if (draft.complete()) {
                Kernels.assertValid(draft.schedule());
                assertThat(draft.schedule().length()).isEqualTo(draft.steps());
                best = draft;
            }
        }
    }

    @Property(seed = "2", tries = 200, shrinking = ShrinkingMode.OFF)
    void adoptingAScheduleKeepsIt(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem problem = Kernels.privateChunks(random);
        Species species = new RouteSpecies(problem, 1, RouteSpecies.Mode.PLAIN);
        Schedule earlier = species.construct(random).schedule();
        assertThat(species.adopt(earlier, random).schedule()).isEqualTo(earlier);
    }
}
