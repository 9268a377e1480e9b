package dev.lockstep.simulate.engine;

import java.util.Arrays;

/**
 * Skips whole periods of a stretch in which only body flits move. Such a stretch is autonomous: if the moves in flight,
 * the buffers and the arbiters are as they were p cycles ago, the same p cycles repeat until a tail is due. The period
 * is found as in Brent's cycle detection, by comparing each cycle with a snapshot that is renewed at doubling
 * distances. Each comparison starts where the last one failed, so a cycle that does not match usually costs O(1).
 */
final class PeriodicFlow {
    private final FlowControl flow;
    private final SwitchAllocator allocator;
    private final IntList active = new IntList();
    private final IntList arbitersNow = new IntList();

    /** The snapshot: its cycle, the moves by age, the flits left of each active segment, and the arbiters. */
    private long takenAt = -1;

    private final long[][] moves;
    private int[] flitsLeft = {};
    private final IntList arbiters = new IntList();

    private long renewAfter;
    private int unequalAge;
    private int unequalSegment;

    PeriodicFlow(FlowControl flow, SwitchAllocator allocator) {
        this.flow = flow;
        this.allocator = allocator;
        moves = new long[flow.history().length()][];
    }

    /**
     * Called between cycles. Returns the period with which the flow repeats, or 0 while none is known.
     *
     * @param since the last cycle in which a worm began, won a virtual channel or sent a tail
     */
    long period(long now, long since, int words) {
        if (takenAt <= since) {
            renewAfter = moves.length;
            takeSnapshot(now, words);
        } else if (sameMoves(words) && sameBuffers() && sameArbiters()) {
            return now - takenAt;
        } else if (now - takenAt >= renewAfter) {
            renewAfter *= 2;
            takeSnapshot(now, words);
        }
        return 0;
    }

    /** Moves the flits of as many periods as leave every tail in place, up to a limit, and returns how many. */
    long skip(long maxPeriods) {
        long periods = maxPeriods;
        for (int i = 0; i < active.size; i++) {
            if (moved(i) > 0) {
                periods = Math.min(periods, (flow.flitsLeft(active.items[i]) - 1) / moved(i));
            }
        }
        for (int i = 0; i < active.size; i++) {
            flow.moveBodyFlits(active.items[i], (int) (periods * moved(i)));
        }
        takenAt = -1;
        return periods;
    }

    private void takeSnapshot(long now, int words) {
        takenAt = now;
        Arrays.setAll(moves, age -> Arrays.copyOf(flow.history().ago(age), words));
        active.size = 0;
        flow.listActive(words, active);
        flitsLeft = new int[active.size];
        Arrays.setAll(flitsLeft, i -> flow.flitsLeft(active.items[i]));
        unequalSegment = 0;
        arbiters.size = 0;
        allocator.listPriorities(arbiters);
    }

    private boolean sameMoves(int words) {
        for (int i = 0; i < moves.length; i++) {
            if (!Arrays.equals(moves[unequalAge], 0, words, flow.history().ago(unequalAge), 0, words)) {
                return false;
            }
            unequalAge = (unequalAge + 1) % moves.length;
        }
        return true;
    }

    /** With the same moves in flight, the buffers are as full as before if each has sent as many flits as it was sent. */
    private boolean sameBuffers() {
        for (int i = 0; i < active.size; i++) {
            int segment = active.items[unequalSegment];
            int moved = moved(unequalSegment);
            if ((!flow.isSource(segment) && moved != movedByNeighbour(unequalSegment, -1))
                    || (!flow.isLast(segment) && moved != movedByNeighbour(unequalSegment, 1))) {
                return false;
            }
            unequalSegment = (unequalSegment + 1) % active.size;
        }
        return true;
    }

    private boolean sameArbiters() {
        arbitersNow.size = 0;
        allocator.listPriorities(arbitersNow);
        return Arrays.equals(arbiters.items, 0, arbiters.size, arbitersNow.items, 0, arbitersNow.size);
    }

    /** The flits that an entry of {@link #active} has sent since the snapshot. */
    private int moved(int index) {
        return flitsLeft[index] - flow.flitsLeft(active.items[index]);
    }

    private int movedByNeighbour(int index, int side) {
        int other = index + side;
        return other >= 0 && other < active.size && active.items[other] == active.items[index] + side
                ? moved(other)
                : 0;
    }
}
