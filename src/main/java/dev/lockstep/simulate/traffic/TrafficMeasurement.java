package dev.lockstep.simulate.traffic;

import dev.lockstep.network.Network;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What one run of traffic showed. Rates are in flits per terminal and cycle, and a figure that is unknown is NaN.
 *
 * @param saturated whether the network moves, but cannot keep up
 * @param deadlock a cycle of packets that wait for each other for ever, or an empty list
 * @param latency the mean from a packet's creation to the delivery of its tail; unknown in saturation or deadlock
 * @param margin half the width of the latency's 95% confidence interval
 * @param queueing the part of the latency before the head leaves its terminal, start-up included
 * @param zeroLoadLatency the mean that the delivered packets would have had, each alone in the network
 * @param packets the measured packets that were delivered
 * @param cycles all that were simulated, warm-up and drain included; {@code flitHops} covers the same
 * @param channelFlits by channel, the flits that it carried in the {@code measuredCycles}
 * @param deliveries for listed packets, those that were delivered, oldest first; otherwise empty
 */
public record TrafficMeasurement(
        double offered,
        double accepted,
        boolean saturated,
        List<DeadlockedPacket> deadlock,
        double latency,
        double margin,
        double queueing,
        double zeroLoadLatency,
        long packets,
        long cycles,
        long flitHops,
        long measuredCycles,
        List<Long> channelFlits,
        List<DeliveredPacket> deliveries) {
    /** A packet with its own latency, and the part of that which it spent at its source. */
    public record DeliveredPacket(Packet packet, long latency, long queueing) {}

    /** A packet in a deadlock. It holds what the one before it waits for. */
    public record DeadlockedPacket(Packet packet, int holds, int holdsVc, int waitsFor, int waitsForVc) {
        public String describe(Network network) {
            return "the packet from " + network.name(packet.source()) + " to " + network.name(packet.destination())
                    + " of cycle " + packet.cycle() + " holds " + network.describe(holds) + " (VC " + holdsVc
                    + ") and waits for " + network.describe(waitsFor) + " (VC " + waitsForVc + ")";
        }
    }

    public TrafficMeasurement {
        deadlock = List.copyOf(deadlock);
        channelFlits = List.copyOf(channelFlits);
        deliveries = List.copyOf(deliveries);
    }

    /** The mean from the injection of a packet's head to the delivery of its tail. */
    public double networkLatency() {
        return latency - queueing;
    }

    /** The share of the measured cycles in which a channel carried a flit. */
    public double load(int channel) {
        return (double) channelFlits.get(channel) / measuredCycles;
    }

    /** The channels, by descending load and then by id. */
    public IntStream busiestChannels() {
        return IntStream.range(0, channelFlits.size())
                .boxed()
                .sorted(Comparator.comparing(channelFlits::get, Comparator.reverseOrder()))
                .mapToInt(Integer::intValue);
    }

    /** Whether the network kept up with the load. */
    public boolean steady() {
        return !saturated && !deadlocked();
    }

    public boolean deadlocked() {
        return !deadlock.isEmpty();
    }
}
