package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.RouterWiring.PORT_RANGE;
import static dev.lockstep.simulate.engine.RouterWiring.VC_BITS;
import static dev.lockstep.simulate.engine.RouterWiring.VC_MASK;
import static dev.lockstep.simulate.engine.WormSegments.IN;
import static dev.lockstep.simulate.engine.WormSegments.INPUT;
import static dev.lockstep.simulate.engine.WormSegments.OUT;

/**
 * The ports of all switches: which segments are active at each (its members), and the pointers of its round-robin
 * arbiters. Each wire has a record for the input that it feeds, and one for the output that feeds it.
 *
 * <p>Most flits cross a switch without arbitration, so the pointers are updated lazily, by
 * {@link #advancePointersIfMoved}.
 */
final class SwitchPorts {
    private static final int STRIDE = 4;
    private static final int MEMBERS = 0;
    /** The exclusive or of the members, which is the member itself if there is only one. */
    private static final int MEMBER_XOR = 1;
    /** The {@code INPUT} of the last flit: an output looks at its port, and an input at its virtual channel. */
    private static final int LAST_INPUT = 2;
    /** At an input, the output port of the last flit; at an output, its own number. */
    private static final int OUTPUT = 3;

    private final WormSegments segments;
    private final FlowControl flow;
    private final int[] state;

    SwitchPorts(RouterWiring wiring, WormSegments segments, FlowControl flow) {
        this.segments = segments;
        this.flow = flow;
        state = new int[2 * wiring.wires() * STRIDE];
        for (int wire = 0; wire < wiring.wires(); wire++) {
            state[(2 * wire + 1) * STRIDE + OUTPUT] = wiring.outputPort(wire);
            resetPointers(wire);
        }
    }

    /** Ports are numbered from 0 up to this. */
    int count() {
        return state.length / STRIDE;
    }

    int input(int segment) {
        return 2 * segments.get(segment, IN);
    }

    int output(int segment) {
        return 2 * segments.get(segment, OUT) + 1;
    }

    int members(int port) {
        return state[port * STRIDE + MEMBERS];
    }

    /** The member of a port that has one. */
    int onlyMember(int port) {
        return state[port * STRIDE + MEMBER_XOR];
    }

    /** Adds a member (1) or removes it (-1). */
    void updateMembers(int port, int segment, int delta) {
        state[port * STRIDE + MEMBERS] += delta;
        state[port * STRIDE + MEMBER_XOR] ^= segment;
    }

    /**
     * A segment's distance from its output's grant pointer, where the lowest wins: by input port, then by virtual
     * channel.
     */
    int grantRank(int segment) {
        int input = segments.get(segment, INPUT);
        int lastPort = state[output(segment) * STRIDE + LAST_INPUT] >> VC_BITS;
        int toPort = ((input >> VC_BITS) - lastPort - 1) & (PORT_RANGE - 1);
        return toPort << VC_BITS | ((input - state[input(segment) * STRIDE + LAST_INPUT] - 1) & VC_MASK);
    }

    /** A segment's distance from its input's accept pointer, where the lowest wins. */
    int acceptRank(int segment) {
        return (state[output(segment) * STRIDE + OUTPUT] - state[input(segment) * STRIDE + OUTPUT] - 1)
                & (PORT_RANGE - 1);
    }

    /** Moves the pointers past a segment that has sent a flit. */
    void advancePointers(int segment) {
        int in = input(segment) * STRIDE;
        int out = output(segment) * STRIDE;
        int input = segments.get(segment, INPUT);
        state[out + LAST_INPUT] = input;
        state[in + LAST_INPUT] = input;
        state[in + OUTPUT] = state[out + OUTPUT];
    }

    /** The same, if it has sent one since the last call. */
    void advancePointersIfMoved(int segment) {
        if (flow.getAndClearMoved(segment)) {
            advancePointers(segment);
        }
    }

    void resetPointers(int wire) {
        state[2 * wire * STRIDE + LAST_INPUT] = -1;
        state[2 * wire * STRIDE + OUTPUT] = -1;
        state[(2 * wire + 1) * STRIDE + LAST_INPUT] = -1;
    }
}
