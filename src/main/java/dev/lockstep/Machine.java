package dev.lockstep;

import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.simulate.SimulationOptions;

/**
 * The simulated hardware and the length of a message. Times are in cycles. Each method changes this object and returns
 * it. Ports, virtual channels and barriers belong to the {@linkplain Schedule#model schedule's model}.
 */
public final class Machine {
    private SimulationOptions options = SimulationOptions.DEFAULT;

    /** Messages of 16 flits, buffers of 8, a link latency and routing delay of 1, and no other cost. */
    public Machine() {}

    /** The length of a message, head included. */
    public Machine flits(int length) {
        return use(options.withFlits(length));
    }

    /** The flits that a virtual channel holds. */
    public Machine buffer(int flits) {
        return use(options.withBuffer(flits));
    }

    /** The time on a link, the time to route a head, and the time to process a credit. */
    public Machine delays(int link, int routing, int credit) {
        return use(options.withRouter(
                new RouterConfig(options.flits(), options.router().buffer(), link, routing, credit)));
    }

    /** The start-up cost of each message. */
    public Machine startup(int cycles) {
        return use(options.withStartup(cycles));
    }

    /** The cost of each barrier. */
    public Machine barrier(int cycles) {
        return use(options.withBarrier(cycles));
    }

    /** Makes each terminal late for each step by a random time of up to so many cycles. */
    public Machine jitter(int cycles, long seed) {
        return use(options.withJitter(cycles, seed));
    }

    SimulationOptions options() {
        return options;
    }

    private Machine use(SimulationOptions changed) {
        options = changed;
        return this;
    }
}
