package dev.lockstep.search.list;

import dev.lockstep.network.Network;
import dev.lockstep.search.kernel.Claims;
import dev.lockstep.search.kernel.ExactTiming;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The time for which the chosen trees keep each resource busy, and prices that rise exponentially with it, as in the
 * multiplicative-weights method for packing problems.
 */
final class LoadPrices {
    private static final double MAX_EXPONENT = 50;

    private final ExactTiming timing;
    private final Claims claims = new Claims();
    private final double[] loads;
    private final double[] prices;

    private final PackingLimit limit;
    private final int chunks;

    private final long meanUnits;

    /** By channel: the resources that a hop over it claims, and for how long a piece of the mean size keeps each busy. */
    private final int[][] claimed;

    private final double[][] shares;

    /** By channel: about what a hop over it adds to the time of an arrival. */
    private final double[] delays;

    private double steepness;
    private double reference;

    LoadPrices(TimedInstance instance, PackingLimit limit) {
        this.limit = limit;
        chunks = instance.pieces().chunks();
        timing = instance.timing();
        meanUnits = instance.pieces().meanUnits();
        loads = new double[timing.resources()];
        prices = new double[loads.length];
        Network network = instance.network();
        claimed = new int[network.channels()][];
        shares = new double[claimed.length][];
        delays = new double[claimed.length];
        PathTable hops = new PathTable(instance);
        for (int channel = 0; channel < claimed.length; channel++) {
            TimedPath hop = hops.of(channel);
            long packed = select(hop, meanUnits);
            claimed[channel] =
                    IntStream.range(0, claims.size()).map(claims::resource).toArray();
            shares[channel] = IntStream.range(0, claims.size())
                    .mapToDouble(claim -> share(claim) / packed)
                    .toArray();
            int terminalEnds = (network.isTerminal(hop.sender) ? 1 : 0) + (network.isTerminal(hop.receiver) ? 1 : 0);
            delays[channel] = 1 + hop.latency + hop.duration(meanUnits) * terminalEnds / 2.0;
        }
    }

    /** Fills the claims of a transfer that carries some pieces of a block together, and returns their number. */
    private long select(TimedPath path, long units) {
        long packed = Math.max(1, Math.min(chunks, limit.units(path) / units));
        timing.claims(path.channels, path.duration(units * packed), claims);
        return packed;
    }

    private double share(int claim) {
        return (double) (claims.until(claim) - claims.from(claim))
                * claims.amount(claim)
                / timing.capacity(claims.resource(claim));
    }

    double maxLoad() {
        return Arrays.stream(loads).max().orElse(0);
    }

    /** From now on a price rises by a factor of e with so much more load, and the highest is about 1. */
    void rescale(double loadPerFactor) {
        steepness = 1 / loadPerFactor;
        reference = maxLoad();
        Arrays.setAll(prices, this::price);
    }

    private double price(int resource) {
        return Math.exp(Math.min(MAX_EXPONENT, steepness * (loads[resource] - reference)));
    }

    /** What a hop costs a piece of so many units. */
    double cost(int channel, long units) {
        double cost = 0;
        for (int i = 0; i < claimed[channel].length; i++) {
            double rise = steepness * shares[channel][i];
            cost += prices[claimed[channel][i]] * shares[channel][i] * (1 + rise / 2);
        }
        return cost * units / meanUnits;
    }

    double delay(int channel) {
        return delays[channel];
    }

    /** Adds a leg, or with a sign of -1 takes it away. */
    void add(TimedPath path, long units, int sign) {
        long packed = select(path, units);
        boolean outgrown = false;
        for (int i = 0; i < claims.size(); i++) {
            int resource = claims.resource(i);
            loads[resource] += sign * share(i) / packed;
            prices[resource] = price(resource);
            outgrown |= prices[resource] > Math.E;
        }
        if (outgrown) {
            rescale(1 / steepness);
        }
    }
}
