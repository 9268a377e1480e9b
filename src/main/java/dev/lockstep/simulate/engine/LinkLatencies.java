package dev.lockstep.simulate.engine;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.LoneWorm;
import dev.lockstep.schedule.RouterConfig;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The latency of each channel, which is the router's where the network states none, and what a lone worm makes of it. */
public final class LinkLatencies {
    private final RouterConfig router;

    /** By channel; empty if all have the router's latency. */
    private final int[] latencies;

    public LinkLatencies(Network network, RouterConfig router) {
        this.router = router;
        int[] stated = new int[network.hasFigures() ? network.channels() : 0];
        Arrays.setAll(stated, channel -> network.figures(channel).cyclesOr(router.linkLatency()));
        for (int channel = 0; channel < stated.length; channel++) {
            if (stated[channel] < 1 || stated[channel] > RouterConfig.MAX_DELAY) {
                RouterConfig.requireRange(
                        "the cycles of link " + network.describe(channel), stated[channel], 1, RouterConfig.MAX_DELAY);
            }
        }
        latencies = Arrays.stream(stated).allMatch(latency -> latency == router.linkLatency()) ? new int[0] : stated;
    }

    public RouterConfig router() {
        return router;
    }

    /** Whether every channel has the router's latency. */
    public boolean isUniform() {
        return latencies.length == 0;
    }

    /** Whether any two channels differ in latency. It takes O(channels). */
    public boolean differ() {
        return Arrays.stream(latencies).anyMatch(latency -> latency != latencies[0]);
    }

    public int of(int channel) {
        return isUniform() ? router.linkLatency() : latencies[channel];
    }

    /** The router with the longest latency on every link. It takes O(channels). */
    public RouterConfig slowest() {
        int longest = Arrays.stream(latencies).reduce(router.linkLatency(), Math::max);
        return new RouterConfig(router.flits(), router.buffer(), longest, router.routingDelay(), router.creditDelay());
    }

    /** A worm of so many flits over the channel of each hop. */
    public LoneWorm loneWorm(int flits, int hops, IntUnaryOperator channelOfHop) {
        int[] path = new int[hops];
        Arrays.setAll(path, hop -> of(channelOfHop.applyAsInt(hop)));
        return new LoneWorm(router, flits, path);
    }

    /** Cycles from the creation of that worm to the delivery of its tail. */
    public long zeroLoadLatency(int flits, int hops, IntUnaryOperator channelOfHop) {
        return isUniform()
                ? router.zeroLoadLatency(hops, flits)
                : loneWorm(flits, hops, channelOfHop).latency();
    }
}
