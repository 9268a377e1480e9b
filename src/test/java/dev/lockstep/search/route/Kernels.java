package dev.lockstep.search.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.validate.Validator;
import java.util.SplittableRandom;

/** What the tests of the kernel share. */
final class Kernels {
    private static final Kind[] KINDS = {Kind.ALLTOALL, Kind.ALLTOALL, Kind.SCATTER, Kind.GATHER, Kind.SHIFT, Kind.PAIRS
    };

    private Kernels() {}

    static Problem privateChunks(SplittableRandom random) {
        return Problems.random(random, 9, KINDS[random.nextInt(KINDS.length)]);
    }

    static void assertValid(Schedule schedule) {
        assertThat(Validator.check(schedule).violations())
                .as("%s", schedule.problem())
                .isEmpty();
    }
}
