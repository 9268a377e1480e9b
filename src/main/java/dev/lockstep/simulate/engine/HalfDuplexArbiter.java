package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.WormSegments.OUT;

import java.util.Arrays;

/** Round-robin arbitration between the directions of a half-duplex link: the one that sent last has low priority. */
final class HalfDuplexArbiter {
    private final WormSegments segments;
    private final FlowControl flow;

    /** By wire: the one that shares its capacity or -1, whether it has low priority, and when it last had a request. */
    private final int[] opposites;

    private final boolean[] lowPriority;
    private final long[] lastRequest;
    private long now;

    HalfDuplexArbiter(RouterWiring wiring, WormSegments segments, FlowControl flow) {
        this.segments = segments;
        this.flow = flow;
        opposites = new int[wiring.wires()];
        Arrays.setAll(opposites, wiring::halfDuplexOpposite);
        lowPriority = new boolean[opposites.length];
        lastRequest = new long[opposites.length];
        for (int wire = 0; wire < opposites.length; wire++) {
            reset(wire);
        }
    }

    /** At first the channel with the lower id has priority. */
    void reset(int wire) {
        if (opposites[wire] >= 0) {
            lowerPriority(Math.max(wire, opposites[wire]));
        }
    }

    boolean hasLowPriority(int segment) {
        return lowPriority[segments.get(segment, OUT)];
    }

    /** Removes the segments that lose to the opposite direction from the requesters and the moves. */
    void arbitrate(IntList requesters) {
        now++;
        int[] requesting = requesters.items;
        for (int i = 0; i < requesters.size; i++) {
            lastRequest[segments.get(requesting[i], OUT)] = now;
        }
        int kept = 0;
        for (int i = 0; i < requesters.size; i++) {
            int segment = requesting[i];
            int wire = segments.get(segment, OUT);
            if (lowPriority[wire] && lastRequest[opposites[wire]] == now) {
                flow.moves()[segment >>> 6] ^= 1L << segment;
            } else {
                requesting[kept++] = segment;
            }
        }
        requesters.size = kept;
    }

    /** Gives low priority to each direction that has just sent a flit. */
    void updatePriorities(IntList requesters) {
        for (int i = 0; i < requesters.size; i++) {
            int segment = requesters.items[i];
            int wire = segments.get(segment, OUT);
            if (opposites[wire] >= 0 && (flow.moves()[segment >>> 6] >>> segment & 1) != 0) {
                lowerPriority(wire);
            }
        }
    }

    private void lowerPriority(int wire) {
        lowPriority[wire] = true;
        lowPriority[opposites[wire]] = false;
    }
}
