package dev.lockstep.validate;

import dev.lockstep.schedule.RouterConfig;
import java.util.Arrays;

/**
 * When the head and the tail of a lone worm pass each stage, in cycles after the head's injection. Stage 0 is the
 * injection port, and stage h + 1 is the switch that sends on hop h or, at the end of the path, ejects.
 *
 * <p>The flits move in windows of one buffer. A window passes a stage once the window before it has, once it has come
 * from the stage before, and once the next stage has returned the credits of the window before it. That recurrence is
 * run for as many windows as there are stages, at most. On the longest chain of waits all further windows go round one
 * credit loop, so they are added in one jump, at whichever point that gives the latest time. O(hops^2).
 */
final class WormProfile {
    private final int buffer;
    private final int last;

    /** By stage: the cycles for a flit to reach the next stage, and for that stage's credit to come back. */
    private final int[] forward;

    private final int[] back;
    private final long[] heads;
    private final long[] tails;

    /** The latencies are those of the path's channels. */
    WormProfile(RouterConfig router, int[] latencies) {
        buffer = router.buffer();
        last = latencies.length + 1;
        forward = new int[last + 1];
        back = new int[last + 1];
        forward[0] = RouterConfig.INJECTION;
        back[0] = RouterConfig.INJECTION;
        for (int hop = 0; hop < latencies.length; hop++) {
            forward[hop + 1] = router.flitLatency(latencies[hop]);
            back[hop + 1] = router.creditLatency(latencies[hop]);
        }
        forward[last] = RouterConfig.EJECTION;
        back[last] = router.ejectionCreditLoop() - RouterConfig.EJECTION;
        heads = new long[last + 1];
        for (int stage = 0; stage < last; stage++) {
            heads[stage + 1] = heads[stage] + forward[stage] + router.routingDelay() + 1;
        }
        tails = window((router.flits() - 1) / buffer);
        Arrays.setAll(tails, stage -> tails[stage] + (router.flits() - 1) % buffer);
    }

    long head(int stage) {
        return heads[stage];
    }

    long tail(int stage) {
        return tails[stage];
    }

    /** When the tail's credit is back at a stage, which can then give its virtual channel to another worm. */
    long release(int stage) {
        return leavesNext(tails, stage) + back[stage];
    }

    long delivery() {
        return leavesNext(tails, last);
    }

    /** When the first flit of a window passes each stage. The head is in window 0. */
    private long[] window(int number) {
        int stepped = Math.min(number, last + 1);
        long[] beforeJump = heads.clone();
        long[] afterJump = heads.clone();
        for (int round = 0; round <= stepped; round++) {
            if (round > 0) {
                advance(beforeJump);
                advance(afterJump);
            }
            for (int stage = 0; stage <= last; stage++) {
                long jumped =
                        beforeJump[stage] + (long) (number - stepped) * Math.max(buffer, forward[stage] + back[stage]);
                afterJump[stage] = Math.max(Math.max(afterJump[stage], jumped), reaches(afterJump, stage));
            }
        }
        return afterJump;
    }

    private void advance(long[] times) {
        for (int stage = 0; stage <= last; stage++) {
            long credited = leavesNext(times, stage) + back[stage];
            times[stage] = Math.max(Math.max(times[stage] + buffer, credited), reaches(times, stage));
        }
    }

    private long reaches(long[] times, int stage) {
        return stage == 0 ? 0 : times[stage - 1] + forward[stage - 1];
    }

    /** The receiver takes a flit as soon as it arrives. */
    private long leavesNext(long[] times, int stage) {
        return stage == last ? times[last] + forward[last] : times[stage + 1];
    }
}
