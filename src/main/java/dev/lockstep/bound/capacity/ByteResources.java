package dev.lockstep.bound.capacity;

import dev.lockstep.bound.capacity.Throughput.Continuous;
import dev.lockstep.bound.capacity.Throughput.Periodic;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.TransferTimes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * Bytes over channels with a bandwidth. A channel passes no more bytes than its bandwidth allows, whatever the pieces.
 * With a fixed number of pieces, each crosses whole and a relay waits for all of it. Without packing too, each pays its
 * own start-up, which keeps a channel from the next piece if no slower transfer can share that channel.
 */
final class ByteResources implements ResourceModel {
    /** Longer times are cut to this, so that sums cannot overflow. That only weakens a bound. */
    private static final long MAX_TERM = DelaySearch.MAX_DELAY;

    private final Problem problem;
    private final Network network;
    private final Model model;
    private final Costs.Bytes costs;
    private final boolean wholePieces;
    private final boolean relays;
    private final BigFraction pieceBytes;
    private final double piecesPerByte;
    private final Map<Long, Long> durations = new HashMap<>();
    /** By channel, the lowest rate of a transfer that uses it. */
    private final long[] minRate;
    /** By channel, the lowest latency of a path that has it. */
    private final long[] minPathLatency;

    ByteResources(Problem problem, boolean wholePieces) {
        this.problem = problem;
        this.wholePieces = wholePieces;
        network = problem.network().merged();
        model = problem.model();
        costs = model.byteCosts();

        relays = model.switching() == Switching.STORE_AND_FORWARD;
        pieceBytes = ResourceModel.smallestPiece(problem.collective());
        piecesPerByte = pieceBytes.reciprocal().doubleValue();
        long slowest = IntStream.range(0, network.channels())
                .mapToLong(this::bandwidth)
                .min()
                .orElse(1);
        minRate = overPaths(this::bandwidth, relays ? Long.MAX_VALUE : slowest, Math::min);
        minPathLatency = overPaths(this::latency, 0, (one, other) -> Math.min(MAX_TERM, one + other));
    }

    /** By channel, the least value of a path from a terminal through switches and that channel to a terminal. */
    private long[] overPaths(IntToLongFunction figure, long atTerminal, LongBinaryOperator join) {
        long[] before = fromTerminals(Traversal.FORWARD, figure, atTerminal, join);
        long[] after = fromTerminals(Traversal.BACKWARD, figure, atTerminal, join);
        return IntStream.range(0, network.channels())
                .mapToLong(channel -> join.applyAsLong(
                        join.applyAsLong(before[network.from(channel)], figure.applyAsLong(channel)),
                        after[network.to(channel)]))
                .toArray();
    }

    /** The Bellman-Ford algorithm. A switch that no path reaches keeps a value above every real one. */
    private long[] fromTerminals(
            Traversal direction, IntToLongFunction figure, long atTerminal, LongBinaryOperator join) {
        long[] least = new long[network.nodes()];
        Arrays.setAll(least, node -> network.isTerminal(node) ? atTerminal : Long.MAX_VALUE / 2);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int channel = 0; channel < network.channels(); channel++) {
                int end = direction.end(network, channel);
                long value = join.applyAsLong(least[direction.start(network, channel)], figure.applyAsLong(channel));
                if (!network.isTerminal(end) && value < least[end]) {
                    least[end] = value;
                    changed = true;
                }
            }
        }
        return least;
    }

    @Override
    public ResourceModel divisible() {
        return wholePieces ? new ByteResources(problem, false) : this;
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public long lead() {
        return costs.startup();
    }

    @Override
    public long approach(int channel) {
        return latency(channel) + relayAt(network.to(channel), channel);
    }

    @Override
    public long trail(int channel) {
        return latency(channel);
    }

    @Override
    public long onward(int channel) {
        return latency(channel) + relayAt(network.from(channel), channel);
    }

    private long relayAt(int node, int channel) {
        return relays && network.isTerminal(node) ? costs.startup() + duration(bandwidth(channel)) : 0;
    }

    @Override
    public long overhead() {
        return costs.startup()
                + duration(IntStream.range(0, network.channels())
                        .mapToLong(this::bandwidth)
                        .max()
                        .orElse(1));
    }

    @Override
    public long hopDelay(int channel) {
        return latency(channel);
    }

    @Override
    public Throughput channel(int channel) {
        long idle = idle(network.isTerminal(network.from(channel)) && relays, minPathLatency[channel]);
        return throughput(bandwidth(channel), isExclusive(channel), idle);
    }

    /** A transfer that ends with one direction may be followed by one that starts with the other. */
    @Override
    public Throughput link(int channel, int opposite) {
        boolean direct = relays && network.isTerminal(network.from(channel)) && network.isTerminal(network.to(channel));
        long idle = idle(direct, Math.min(latency(channel), latency(opposite)));
        return throughput(bandwidth(channel), isExclusive(channel) && isExclusive(opposite), idle);
    }

    @Override
    public Throughput firstHop(int channel) {
        return throughput(bandwidth(channel), isExclusive(channel), idle(true, minPathLatency[channel]));
    }

    @Override
    public Throughput port(int terminal, Traversal direction) {
        return throughput(fastest(terminal, direction), true, portIdle(terminal, direction));
    }

    /** A channel carries as many transfers at once as the lowest rate fits into its bandwidth. */
    @Override
    public Ports transfers(int terminal, Traversal direction) {
        long atOnce = direction
                .channels(network, terminal)
                .mapToLong(channel -> Math.min(Integer.MAX_VALUE, bandwidth(channel) / minRate[channel]))
                .sum();
        long duration = duration(fastest(terminal, direction));
        return new Ports(
                (int) Math.min(model.ports(), atOnce),
                new Periodic(duration, duration + portIdle(terminal, direction)));
    }

    private long fastest(int terminal, Traversal direction) {
        return direction
                .channels(network, terminal)
                .mapToLong(this::bandwidth)
                .max()
                .orElse(1);
    }

    private long portIdle(int terminal, Traversal direction) {
        return idle(
                direction == Traversal.FORWARD,
                direction
                        .channels(network, terminal)
                        .mapToLong(this::latency)
                        .min()
                        .orElse(0));
    }

    private boolean isExclusive(int channel) {
        return minRate[channel] == bandwidth(channel);
    }

    /** The time for which a transfer keeps a resource beyond its duration. */
    private long idle(boolean atSender, long pathLatency) {
        return Math.min(MAX_TERM, costs.holdLatency() ? costs.startup() + pathLatency : atSender ? costs.startup() : 0);
    }

    private Throughput throughput(long bandwidth, boolean exclusive, long idle) {
        return exclusive && wholePieces && !costs.packing() && duration(bandwidth) < MAX_TERM
                ? new Periodic(duration(bandwidth), duration(bandwidth) + idle)
                : new Continuous(bandwidth * piecesPerByte / Quantities.PICOSECONDS_PER_SECOND, wholePieces);
    }

    /** The least duration of a transfer. Pieces of any size have none. */
    private long duration(long rate) {
        return !wholePieces
                ? 0
                : durations.computeIfAbsent(
                        rate,
                        unused -> Quantities.PICOSECONDS_PER_SECOND / piecesPerByte / rate > 2.0 * MAX_TERM
                                ? MAX_TERM
                                : Math.min(MAX_TERM, TransferTimes.duration(pieceBytes, rate)));
    }

    private long bandwidth(int channel) {
        return network.figures(channel).bandwidth();
    }

    private long latency(int channel) {
        return network.figures(channel).latency();
    }
}
