package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.WormSegments.OUT;

import java.util.Arrays;

/** Half duplex. When both directions of a link have a flit to send, the one that sent last gives way. */
final class HalfDuplexArbiter {
    private final WormSegments segments;
    private final FlowControl flow;

    /** By wire: the one that shares its capacity or -1, whether it gives way, and when it last had a request. */
    private final int[] rivals;

    private final boolean[] yields;
    private final long[] asked;
    private long now;

    HalfDuplexArbiter(RouterWiring fabric, WormSegments segments, FlowControl flow) {
        this.segments = segments;
        this.flow = flow;
        rivals = new int[fabric.wires()];
        Arrays.setAll(rivals, fabric::rival);
        yields = new boolean[rivals.length];
        asked = new long[rivals.length];
        for (int wire = 0; wire < rivals.length; wire++) {
            reset(wire);
        }
    }

    /** At first the channel with the lower id has the turn. */
    void reset(int wire) {
        if (rivals[wire] >= 0) {
            passTurn(Math.max(wire, rivals[wire]));
        }
    }

    /** Strikes those that must give way off the contenders and the moves. */
    void giveWay(IntList contenders) {
        now++;
        int[] asking = contenders.items;
        for (int i = 0; i < contenders.size; i++) {
            asked[segments.get(asking[i], OUT)] = now;
        }
        int kept = 0;
        for (int i = 0; i < contenders.size; i++) {
            int segment = asking[i];
            int wire = segments.get(segment, OUT);
            if (yields[wire] && asked[rivals[wire]] == now) {
                flow.moves()[segment >>> 6] ^= 1L << segment;
            } else {
                asking[kept++] = segment;
            }
        }
        contenders.size = kept;
    }

    /** The contenders that won their switch hand the turn over. */
    void pass(IntList contenders) {
        for (int i = 0; i < contenders.size; i++) {
            int segment = contenders.items[i];
            int wire = segments.get(segment, OUT);
            if (rivals[wire] >= 0 && (flow.moves()[segment >>> 6] >>> segment & 1) != 0) {
                passTurn(wire);
            }
        }
    }

    private void passTurn(int wire) {
        yields[wire] = true;
        yields[rivals[wire]] = false;
    }
}
