package dev.lockstep.validate;

import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.RouterConfig;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * What each worm of a schedule in cycles claims, and when. A wire is a channel or a port: hop -1 is on the injection
 * port, and the hop after the last channel is on the ejection port.
 */
final class WormTimetable {
    private final TransferIndex index;
    private final int startup;
    private final WormProfile[] profiles;

    /** A hop that the network lacks has the router's latency. */
    WormTimetable(TransferIndex index, HopIndex hops) {
        this.index = index;
        startup = index.model().flitCosts().startup();
        RouterConfig router = index.model().flitCosts().router();
        Map<IntBuffer, WormProfile> byLatencies = new HashMap<>();
        profiles = new WormProfile[index.size()];
        for (int number = 0; number < profiles.length; number++) {
            RouterConfig.requireRange("a start", Math.max(0, index.start(number)), 0, Model.MAX_START_CYCLE);
            int[] latencies = new int[hops.hops(number)];
            for (int hop = 0; hop < latencies.length; hop++) {
                int channel = hops.channel(number, hop);
                latencies[hop] = channel == HopIndex.MISSING
                        ? router.linkLatency()
                        : index.network().figures(channel).cyclesOr(router.linkLatency());
            }
            profiles[number] =
                    byLatencies.computeIfAbsent(IntBuffer.wrap(latencies), key -> new WormProfile(router, key.array()));
        }
    }

    long arrival(int number) {
        return injection(number) + profiles[number].delivery();
    }

    /** The wire of a hop. The start-up holds the injection port too. */
    Claim wire(int number, int hop) {
        WormProfile worm = profiles[number];
        long from = hop < 0 ? index.start(number) : injection(number) + worm.head(hop + 1);
        return new Claim(number, hop, from, injection(number) + worm.tail(hop + 1) + 1);
    }

    /** The input port that the wire feeds, which the flits leave as they take the next wire. */
    Claim inputPort(int number, int hop) {
        Claim next = wire(number, hop + 1);
        return new Claim(number, hop, next.from(), next.until());
    }

    /** A virtual channel of the wire. A switch allocates it in the cycle before the head crosses. */
    Claim virtualChannel(int number, int hop) {
        WormProfile worm = profiles[number];
        long from = injection(number) + (hop < 0 ? 0 : worm.head(hop + 1) - 1);
        return new Claim(number, hop, from, injection(number) + worm.release(hop + 1));
    }

    private long injection(int number) {
        return index.start(number) + startup;
    }
}
