package dev.lockstep.search.kernel;

import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.TransferTimes;
import java.util.function.LongUnaryOperator;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * Bytes over channels with a bandwidth and a latency. The resources are the channels, whose capacity is their bandwidth,
 * then each terminal's outgoing transfers, then its incoming ones.
 */
final class ByteTiming implements ExactTiming {
    private final Network network;
    private final Costs.Bytes costs;
    private final int ports;
    private final int[] shared;
    private final long[] bandwidths;
    private final long[] latencies;

    ByteTiming(Problem problem) {
        network = problem.network().merged();
        Model model = problem.model();
        costs = model.byteCosts();
        ports = model.ports();
        shared = new int[network.channels()];
        bandwidths = new long[shared.length];
        latencies = new long[shared.length];
        for (int channel = 0; channel < shared.length; channel++) {
            shared[channel] = model.duplex() == Model.Duplex.HALF ? network.link(channel) : channel;
            bandwidths[channel] = network.figures(channel).bandwidth();
            latencies[channel] = network.figures(channel).latency();
        }
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public int resources() {
        return shared.length + 2 * network.terminals();
    }

    @Override
    public long capacity(int resource) {
        return resource < shared.length ? bandwidths[resource] : ports;
    }

    @Override
    public long latency(int[] channels) {
        long latency = startupAt(network.from(channels[0]));
        for (int channel : channels) {
            latency += latencies[channel];
        }
        return latency;
    }

    @Override
    public LongUnaryOperator duration(int[] channels, BigFraction bytes) {
        long rate = rate(channels);
        BigFraction each = bytes.multiply(Quantities.PICOSECONDS_PER_SECOND).divide(rate);
        long numerator = each.getNumeratorAsLong();
        long denominator = each.getDenominatorAsLong();
        int spareBits = each.getDenominator().bitLength() < Long.SIZE
                ? Long.SIZE - 1 - each.getNumerator().bitLength()
                : 0;
        return count -> spareBits > 0 && count >>> spareBits == 0
                ? -Math.floorDiv(-count * numerator, denominator)
                : TransferTimes.duration(bytes.multiply(count), rate);
    }

    @Override
    public void claims(int[] channels, long duration, Claims into) {
        int sender = network.from(channels[0]);
        int receiver = network.to(channels[channels.length - 1]);
        long rate = rate(channels);
        long arrival = latency(channels) + duration;
        boolean held = costs.holdLatency();
        long offset = startupAt(sender);
        into.clear();
        for (int hop = 0; hop < channels.length; hop++) {
            into.add(shared[channels[hop]], held || hop == 0 ? 0 : offset, held ? arrival : offset + duration, rate);
            offset += latencies[channels[hop]];
        }
        if (ports != Model.ALL_PORTS && network.isTerminal(sender)) {
            into.add(shared.length + sender, 0, into.until(0), 1);
        }
        if (ports != Model.ALL_PORTS && network.isTerminal(receiver)) {
            into.add(shared.length + network.terminals() + receiver, held ? 0 : arrival - duration, arrival, 1);
        }
    }

    @Override
    public long startup() {
        return costs.startup();
    }

    @Override
    public boolean packs() {
        return costs.packing();
    }

    private long startupAt(int node) {
        return network.isTerminal(node) ? costs.startup() : 0;
    }

    private long rate(int[] channels) {
        long rate = Long.MAX_VALUE;
        for (int channel : channels) {
            rate = Math.min(rate, bandwidths[channel]);
        }
        return rate;
    }

    @Override
    public double slowness(int channel) {
        return 1.0 / bandwidths[channel];
    }

    @Override
    public boolean gainsByPacking() {
        return packs() && (costs.startup() > 0 || costs.holdLatency());
    }

    @Override
    public long overhead(int[] channels) {
        if (!packs()) {
            return 0;
        }
        return costs.holdLatency() ? latency(channels) : costs.startup();
    }
}
