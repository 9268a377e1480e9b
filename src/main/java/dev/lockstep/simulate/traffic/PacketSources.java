package dev.lockstep.simulate.traffic;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each terminal's packets, oldest first. They are asked for one at a time, so a source queue takes no memory. */
@FunctionalInterface
interface PacketSources {
    /** The terminal's next packet, or null after its last. */
    @Nullable
    Packet next(int terminal);

    /**
     * A Bernoulli trial a cycle at every terminal, drawn as the gaps between successes. Each terminal has a generator of
     * its own, so a seed gives the same packets whatever the network does with them.
     */
    static PacketSources bernoulli(int terminals, TrafficPattern pattern, double rate, int flits, long seed) {
        SplittableRandom[] randoms =
                new SplittableRandom(seed).splits(terminals).toArray(SplittableRandom[]::new);
        long[] nextTrial = new long[terminals];
        double meanGap = -1 / Math.log1p(-rate / flits);
        return terminal -> {
            SplittableRandom random = randoms[terminal];
            double cycle = nextTrial[terminal] + Math.floor(meanGap * random.nextExponential());
            if (!(cycle < TrafficSimulator.HORIZON)) {
                return null;
            }
            nextTrial[terminal] = (long) cycle + 1;
            return new Packet((long) cycle, terminal, pattern.destination(terminal, random), flits);
        };
    }

    /** Packets of one terminal and cycle leave in the order of the list. */
    static PacketSources listed(int terminals, List<Packet> packets) {
        List<Queue<Packet>> queues =
                Stream.<Queue<Packet>>generate(ArrayDeque::new).limit(terminals).toList();
        packets.stream()
                .sorted(Comparator.comparingLong(Packet::cycle))
                .forEachOrdered(packet -> queues.get(packet.source()).add(packet));
        return terminal -> queues.get(terminal).poll();
    }
}
