package dev.lockstep.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.LoneWorm;
import dev.lockstep.schedule.RouterConfig;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WormProfileTest {
    @Test
    void theRecurrenceAgreesWithTheSearchsClosedFormAtEverySwitch() {
        Random random = new Random(1);
        for (int trial = 0; trial < 5_000; trial++) {
            int flits = random.nextInt(1, random.nextBoolean() ? 60 : RouterConfig.MAX_FLITS);
            RouterConfig router =
                    new RouterConfig(flits, random.nextInt(1, 20), 1, random.nextInt(9), random.nextInt(4));
            int[] latencies =
                    random.ints(random.nextInt(8), 1, random.nextInt(2, 30)).toArray();
            WormProfile profile = new WormProfile(router, latencies);
            LoneWorm expected = new LoneWorm(router, flits, latencies);
            for (int hop = -1; hop <= latencies.length; hop++) {
                assertThat(profile.head(hop + 1)).isEqualTo(expected.head(hop));
                assertThat(profile.tail(hop + 1)).isEqualTo(expected.tail(hop));
            }
            assertThat(profile.delivery()).isEqualTo(expected.latency());
        }
    }
}
