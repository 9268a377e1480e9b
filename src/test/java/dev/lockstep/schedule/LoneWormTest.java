package dev.lockstep.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LoneWormTest {
    @Test
    void theClosedFormAgreesWithAFlitByFlitRecurrence() {
        SplittableRandom random = new SplittableRandom(1);
        for (int run = 0; run < 3_000; run++) {
            RouterConfig router = new RouterConfig(
                    random.nextInt(1, 60), random.nextInt(1, 14), 1, random.nextInt(5), random.nextInt(4));
            int[] latencies =
                    random.ints(random.nextInt(7), 1, 2 + random.nextInt(9)).toArray();
            long[][] moves = moves(router, latencies);
            LoneWorm worm = new LoneWorm(router, router.flits(), latencies);
            for (int hop = -1; hop <= latencies.length; hop++) {
                assertThat(worm.head(hop)).isEqualTo(moves[0][hop + 1]);
                assertThat(worm.tail(hop))
                        .as("%s %s", router, Arrays.toString(latencies))
                        .isEqualTo(moves[router.flits() - 1][hop + 1]);
            }
        }
    }

    @Test
    void sixteenFlitsTakeFiveCyclesAHopAndTwentyTwoMore() {
        assertThat(new LoneWorm(RouterConfig.DEFAULT, 16, 1, 1, 1).latency()).isEqualTo(37);
    }

    private static long[][] moves(RouterConfig router, int[] latencies) {
        int last = latencies.length + 1;
        long[][] moves = new long[router.flits()][last + 1];
        for (int flit = 0; flit < moves.length; flit++) {
            for (int at = 0; at <= last; at++) {
                long cycle = flit == 0 ? 0 : moves[flit - 1][at] + 1;
                if (at > 0) {
                    cycle = Math.max(
                            cycle,
                            moves[flit][at - 1]
                                    + 2
                                    + (at == 1 ? 0 : latencies[at - 2])
                                    + (flit == 0 ? router.routingDelay() + 1 : 0));
                }
                if (flit >= router.buffer()) {
                    long[] earlier = moves[flit - router.buffer()];
                    cycle = Math.max(
                            cycle,
                            at == last
                                    ? earlier[at] + 5 + router.creditDelay()
                                    : earlier[at + 1] + (at == 0 ? 2 : 1 + latencies[at - 1] + router.creditDelay()));
                }
                moves[flit][at] = cycle;
            }
        }
        return moves;
    }
}
