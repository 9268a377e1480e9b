package dev.lockstep.simulate.traffic;

import dev.lockstep.network.Network;
import java.util.List;

/**
 * What one run of traffic showed. Rates are in flits per terminal and cycle, and a figure that is unknown is NaN.
 *
 * @param saturated whether the network moves, but cannot keep up
 * @param deadlock a cycle of packets that wait for each other for ever, or an empty list
 * @param latency the mean from a packet's creation to the delivery of its tail; unknown in saturation or deadlock
 * @param margin half the width of the latency's 95% confidence interval
 * @param zeroLoadLatency the mean that the delivered packets would have had, each alone in the network
 * @param packets the measured packets that were delivered
 * @param cycles all that were simulated, warm-up and drain included; {@code flitHops} covers the same
 */
public record TrafficMeasurement(
        double offered,
        double accepted,
        boolean saturated,
        List<DeadlockedPacket> deadlock,
        double latency,
        double margin,
        double zeroLoadLatency,
        long packets,
        long cycles,
        long flitHops) {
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
    }

    /** Whether the network kept up with the load. */
    public boolean steady() {
        return !saturated && !deadlocked();
    }

    public boolean deadlocked() {
        return !deadlock.isEmpty();
    }
}
