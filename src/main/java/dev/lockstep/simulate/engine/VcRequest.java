package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.RouterWiring.VC_BITS;
import static dev.lockstep.simulate.engine.RouterWiring.VC_MASK;

/** What a routed head asks for, packed into an int: a wire and a range of its virtual channels. */
public final class VcRequest {
    private VcRequest() {}

    /** Any virtual channel from the first to the last, both included. */
    public static int of(int wire, int firstVc, int lastVc) {
        return (wire << VC_BITS | firstVc) << VC_BITS | lastVc;
    }

    public static int wire(int request) {
        return request >>> (2 * VC_BITS);
    }

    /** The permitted virtual channels, a bit each. */
    public static long vcs(int request) {
        return (-1L << ((request >>> VC_BITS) & VC_MASK)) & (-1L >>> (VC_MASK - (request & VC_MASK)));
    }
}
