package dev.lockstep.schedule;

import dev.lockstep.input.InputException;

/**
 * The sizes and delays of an input-queued wormhole router, and the latency that follows from them.
 *
 * @param flits the length of a message, head included
 * @param buffer the flits that one virtual channel holds
 * @param linkLatency the cycles that a flit or a credit spends between two routers
 * @param routingDelay the cycles before a head may ask for a virtual channel
 * @param creditDelay the further cycles before a router can use a credit
 */
public record RouterConfig(int flits, int buffer, int linkLatency, int routingDelay, int creditDelay) {
    public static final int MAX_FLITS = 1_000_000;
    public static final int MAX_DELAY = 1_000;
    public static final RouterConfig DEFAULT = new RouterConfig(16, 8, 1, 1, 0);

    /** Cycles from a terminal to its router's buffer, and for a credit on the way back. */
    public static final int INJECTION = 2;

    /** Cycles from winning the last switch to delivery. */
    public static final int EJECTION = 3;

    public RouterConfig {
        requireRange("--flits", flits, 1, MAX_FLITS);
        requireRange("--buffer", buffer, 1, MAX_FLITS);
        requireRange("--link-latency", linkLatency, 1, MAX_DELAY);
        requireRange("--routing-delay", routingDelay, 0, MAX_DELAY);
        requireRange("--credit-delay", creditDelay, 0, MAX_DELAY);
    }

    /** Refuses a setting outside its range. */
    public static void requireRange(String option, long value, long min, long max) {
        if (value < min || value > max) {
            throw new InputException(option + " must be from " + min + " to " + max + ", not " + value);
        }
    }

    public RouterConfig withFlits(int length) {
        return new RouterConfig(length, buffer, linkLatency, routingDelay, creditDelay);
    }

    public RouterConfig withBuffer(int depth) {
        return new RouterConfig(flits, depth, linkLatency, routingDelay, creditDelay);
    }

    /** Cycles from the creation of a lone worm to the delivery of its tail. */
    public long zeroLoadLatency(int hops) {
        return zeroLoadLatency(hops, flits);
    }

    /** The same for a worm of another length. */
    public long zeroLoadLatency(int hops, int length) {
        return headLatency(hops) + serialisation(hops, length);
    }

    /** Cycles from the creation of a lone worm to the delivery of its head. */
    public long headLatency(int hops) {
        return INJECTION + (hops + 1L) * (routingDelay + 1) + (long) hops * flitLatency() + EJECTION;
    }

    /** Cycles by which a lone worm's tail follows its head. A buffer shorter than the credit loop throttles it. */
    public long serialisation(int hops) {
        return serialisation(hops, flits);
    }

    private long serialisation(int hops, int length) {
        int creditLoop = hops == 0 ? ejectionCreditLoop() : flitLatency() + creditLatency();
        return length - 1 + (long) ((length - 1) / buffer) * Math.max(0, creditLoop - buffer);
    }

    /** Cycles from the delivery of the tail of a worm that crossed a channel until its last credit is back. */
    public int drain() {
        return Math.max(ejectionCreditLoop(), creditLatency()) - EJECTION;
    }

    /** Cycles from winning a switch to the next router's buffer. */
    public int flitLatency() {
        return flitLatency(linkLatency);
    }

    /** The same over a link with a latency of its own. */
    public int flitLatency(int latency) {
        return 2 + latency;
    }

    /** Cycles from winning a switch until the router before can use the freed slot. */
    public int creditLatency() {
        return creditLatency(linkLatency);
    }

    /** The same over a link with a latency of its own. */
    public int creditLatency(int latency) {
        return 1 + latency + creditDelay;
    }

    /** Cycles from winning the last switch until the terminal's credit for that flit can be used. */
    public int ejectionCreditLoop() {
        return EJECTION + 2 + creditDelay;
    }
}
