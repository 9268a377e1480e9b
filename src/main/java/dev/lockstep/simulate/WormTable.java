package dev.lockstep.simulate;

import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.Arrays;
import java.util.List;

/**
 * The transfers of some consecutive steps, numbered in order, with the cycles of their events. An event that has not
 * happened is -1.
 */
final class WormTable {
    final Transfer[] transfers;
    final int[] steps;

    /** When the start-up ends, if no other worm keeps it from its port. Latency counts from here. */
    final long[] created;

    /** When the tail left the sender. */
    final long[] injected;

    final long[] delivered;

    /** The worm whose injection or delivery let the sender begin this one's step, or -1. */
    final int[] causes;

    private final int[] firstHops;
    private final int[] channels;
    private final int[] firstOfStep;
    private final int firstStep;

    /** Takes the steps from one up to another, whose channels are listed worm after worm. */
    WormTable(Schedule schedule, int firstStep, int endStep, int[] channels) {
        this.channels = channels;
        this.firstStep = firstStep;
        List<List<Transfer>> part = schedule.steps().subList(firstStep, endStep);
        transfers = part.stream().flatMap(List::stream).toArray(Transfer[]::new);
        steps = new int[transfers.length];
        firstOfStep = new int[part.size() + 1];
        for (int i = 0; i < part.size(); i++) {
            firstOfStep[i + 1] = firstOfStep[i] + part.get(i).size();
            Arrays.fill(steps, firstOfStep[i], firstOfStep[i + 1], firstStep + i);
        }
        firstHops = new int[transfers.length + 1];
        for (int worm = 0; worm < transfers.length; worm++) {
            firstHops[worm + 1] = firstHops[worm] + transfers[worm].hops();
        }
        created = new long[transfers.length];
        Arrays.fill(created, -1);
        injected = created.clone();
        delivered = created.clone();
        causes = new int[transfers.length];
    }

    int count() {
        return transfers.length;
    }

    /** The worm's place in its step. */
    int index(int worm) {
        return worm - firstOfStep[steps[worm] - firstStep];
    }

    int hops(int worm) {
        return firstHops[worm + 1] - firstHops[worm];
    }

    int channel(int worm, int hop) {
        return channels[firstHops[worm] + hop];
    }
}
